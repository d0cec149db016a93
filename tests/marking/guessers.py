"""Students who solve nothing, and go by the printed options alone. None of this shares code with `balance`."""

import re
from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher
from fractions import Fraction

import runner
from renderers.document import plain
from runner.marking.options import with_options


def single_blanks(spec):
    """Each question of a spec, with each of its answer keys that has one blank which is not prose."""
    for part in spec.parts:
        cells = list(part.question.form(part.problem).cells())
        counts = Counter(cell.key for cell in cells)
        if not part.question.is_choice:
            yield from ((part, cell) for cell in cells if counts[cell.key] == 1 and cell.type != "text")


def asking_for(spec, part, key, options=None):
    """The spec with that question alone, asking for that key."""
    asked = replace(part, question=part.question.model_copy(update={"marks": {key: 1}, "options": options}))
    section = next(section for section in spec.sections if any(each is part for each in section.parts))
    return with_options(replace(spec, sections=[replace(section, parts=[asked])]))


def drawn(example, variants):
    """The options of each single blank that has four, in each variant."""
    for variant in variants:
        spec = runner.load(example, variant=f"v{variant}")
        for part, cell in single_blanks(spec):
            if cell.type != "truth":
                choice = asking_for(spec, part, cell.key, 4).parts[0].choice
                if len(choice.options) == 4:
                    yield list(choice.options.values())


def printed(questions):
    """For each, the options' texts and the right one's place."""
    return [([plain(each.text) for each in own], [each.mistake for each in own].index("")) for own in questions]


def choices(example, variants):
    return printed(drawn(example, variants))


def shares(questions):
    """How many of the wrong options have no named cause, and how common none, 0 and 1 are among right and wrong."""
    right, wrong = ([each for own in questions for each in own if bool(each.mistake) == kind] for kind in (False, True))
    found = {
        "slip in arithmetic": ["slip in arithmetic" in each.mistake for each in wrong],
        "two slips": ["two slips" in each.mistake for each in wrong],
        "right is none, 0, 1": [plain(each.text) in ("none", "0", "1") for each in right],
        "wrong is none, 0, 1": [plain(each.text) in ("none", "0", "1") for each in wrong],
    }
    return {name: sum(each) / len(each) for name, each in found.items()}


def number(text):
    try:
        return Fraction(text.replace("−", "-").replace(" ", ""))
    except ValueError:
        return None


def looks(texts):
    """For each way to guess, a score for each option. The highest is ticked."""
    numbers = [*map(number, texts)]
    if None in numbers:
        sizes = [0 if text == "none" else len(re.split(", | → ", text)) for text in texts]
        apart = [-sum(SequenceMatcher(None, one, other).ratio() for other in texts) for one in texts]
    else:
        sizes = numbers
        apart = [sum(abs(one - other) for other in numbers) + abs(4 * one - sum(numbers)) for one in numbers]
    middle = Fraction(sum(sorted(sizes)[1:3]), 2)
    return {
        **{f"letter {letter}": [letter == each for each in "ABCD"] for letter in "ABCD"},
        "largest": sizes,
        "smallest": [-size for size in sizes],
        "middle": [-abs(size - middle) for size in sizes],
        "longest": [len(text) for text in texts],
        "shortest": [-len(text) for text in texts],
        "roundest": [-len(re.sub(r"\D", "", text).strip("0")) for text in texts],
        "none, 0 or 1": [text in ("none", "0", "1") for text in texts],
        "odd one out": apart,
        "most like the rest": [-each for each in apart],
    }


def success(questions):
    """The share of the questions that each way gets right. Among equal options it picks at random."""
    won = Counter()
    for texts, right in questions:
        for way, scores in looks(texts).items():
            won[way] += (scores[right] == max(scores)) / scores.count(max(scores))
    return {way: total / len(questions) for way, total in won.items()}
