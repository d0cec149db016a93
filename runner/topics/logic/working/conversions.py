"""The conversion of sentences to clauses, as a table with one rule to a line."""

from collections.abc import Sequence
from itertools import pairwise

from renderers.document import Block, Paragraph, Step, Steps, Strong, Table, Text
from renderers.maths import chain, maths
from runner.exercise.answer import Context
from runner.exercise.prose import joined, para, say, series
from runner.exercise.shortening import MOST_ITEMS, shortened
from runner.logic import notation
from runner.logic.normal_form import Conversion
from runner.logic.sentences import Quantified, Sentence, as_sentence, walk

Named = Sequence[tuple[Text, Conversion]]
_MOST_ROWS = 60
_RULES = {
    "biconditional": "eliminate ↔",
    "implication": "eliminate →",
    "double_negation": "double negation",
    "de_morgan": "De Morgan",
    "negated_quantifier": "move ¬ past quantifiers",
    "constants": "simplify true and false",
    "standardise": "rename variables apart",
    "universal": "drop ∀",
}


def skolem_convention(sentences: Sequence[Sentence]) -> list[Text]:
    if not any(isinstance(part, Quantified) for part in walk(sentences)):
        return []
    return [
        say(
            "Call any Skolem constants C1, C2 and so on, and any Skolem functions F1, F2 and so on; such a function "
            "takes the universal variables in whose scope it stands."
        )
    ]


def _rule(name: str, conversion: Conversion) -> Text:
    if name != "skolemise":
        return say(_RULES[name])
    terms = [maths("{} = {}", notation.term(variable), notation.term(term)) for variable, term in conversion.skolems]
    return say("Skolemise: {terms}", terms=notation.abridged(chain(",", terms)))


def _lines(conversion: Conversion) -> list[tuple[Text, Sentence]]:
    """Each rule, and the sentence after it."""
    lines = [(_rule(name, conversion), sentence) for name, sentence in conversion.steps]
    tidy = as_sentence(conversion.clauses[: MOST_ITEMS * 10])
    if conversion.untidy is None:
        return [*lines, (say("distribute ∨ over ∧, dropping repeats and tautologies"), tidy)]
    if (distributed := as_sentence(conversion.untidy[: MOST_ITEMS * 10])) != conversion.latest:
        lines.append((say("distribute ∨ over ∧"), distributed))
    if conversion.untidy != conversion.clauses:
        lines.append((say("drop repeats and tautologies"), tidy))
    return lines


def _rows(name: Text, conversion: Conversion) -> list[list[Text]]:
    first: list[Text] = [Strong(name), notation.abridged(notation.sentence(conversion.sentence)), ""]
    return [first, *(["", notation.abridged(notation.sentence(after)), rule] for rule, after in _lines(conversion))]


def _table(rows: Sequence[Sequence[Text]], named: bool) -> Table:
    head: list[Text] = ["", say("Sentence"), say("Rule")]
    return Table(head if named else head[1:], [row if named else row[1:] for row in shortened(rows, _MOST_ROWS)])


def working(named: Named, context: Context, stepped: bool = True) -> list[Block]:
    """A sentence that an earlier question has converted is only referred to."""
    ready: list[Text] = []
    earlier: dict[str, list[Text]] = {}
    rows: list[list[Text]] = []
    steps = []
    for name, conversion in named:
        key = ("clauses", conversion.sentence, tuple(conversion.clauses))
        if not _lines(conversion):
            ready.append(name)
        elif label := context.shown_earlier(key):
            earlier.setdefault(label, []).append(name)
        elif len(rows) < 10 * _MOST_ROWS:
            own = _rows(name, conversion)
            rows += own
            steps += [Step([_table([[own[0][0], old[1], ""], new], len(named) > 1)]) for old, new in pairwise(own)]
    remarks: list[Text] = []
    if ready and len(named) == 1:
        remarks.append(say("The sentence is already in conjunctive normal form."))
    elif ready:
        remarks.append(say("Already in conjunctive normal form: {names}.", names=series(ready, most=12)))
    for label, names in earlier.items():
        remarks.append(say("Converted in question {label}: {names}.", label=label, names=series(names, most=12)))
    blocks: list[Block] = [Paragraph(joined(remarks, " "))] if remarks else []
    if not named:
        return [para("There is no sentence to convert.")]
    if rows:
        table = _table(rows, len(named) > 1)
        blocks.append(Steps(None, steps, [table]) if stepped and len(rows) <= _MOST_ROWS else table)
    return blocks


def sketch(named: Named, lines: int) -> list[Block]:
    rows = [row for name, conversion in named[:lines] for row in _rows(name, conversion)[1:]]
    return [Table([], [row[1:] for row in rows], style="bare")] if 0 < len(rows) <= lines else []
