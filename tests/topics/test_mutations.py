"""Whatever is done to a spec, the outcome is a document or a located error."""

import os
import random
import re

import pytest

import runner
from tests.helpers import documents, each_example

TRIES = int(os.environ.get("MUTATIONS", 25))
ODD = ["", "0", "1", "-1", "2", "1/2", "0.5", "1/0", "null", "true", "[]", "{}", "[1, 2]", "{a: 1}", "[[0]]", "x", "é"]
ODD += ["'", ":", "*x", "&x", "#", "\t", "\x00", "|", "a b", "MAX", "1e3", "²", '""', '" "', "-", "<<", "\n"]


def mutated(text, dice):
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    start = next(i for i, line in enumerate(lines) if line.startswith(("problem", "questions")))
    at, way = dice.randrange(start, len(lines)), dice.random()
    words = list(re.finditer(r"[\w./]+|\S", lines[at].split("  #")[0])) or [re.match("", "")]
    word = dice.choice(words)
    if way < 0.15:
        del lines[at]
    elif way < 0.2:
        lines.insert(at, dice.choice(lines))
    elif way < 0.4:
        lines[at] = f"{lines[at].split(':')[0]}: {dice.choice(ODD)}"
    else:
        new = dice.choice(ODD if way < 0.7 else re.findall(r"\w+", "\n".join(lines[start:])))
        lines[at] = lines[at][: word.start()] + new + lines[at][word.end() :]
    return "\n".join([*lines, "limits: {nodes: 5000}"])


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::runner.reading.errors.SpecWarning")
@each_example
def test_mutations(example):
    dice = random.Random(example.stem)
    whole = re.sub(r"(?m)^ +tries: .*\n", "", example.read_text(encoding="utf-8"))
    whole = re.sub(r"(?m)^( *)variants:\n", r"\g<0>\1  tries: 40\n", whole)
    for _ in range(TRIES):
        text = mutated(whole, dice)
        try:
            assert documents(text, "md", "json")["doc.md"].startswith(b"# ")
            assert documents(text, "html", questions_only=True)["doc.html"].startswith(b"<!doctype")
        except runner.SpecError as error:
            assert re.match(r"(<spec>|.+\.csv):\d+:\d+: \S", str(error)), text
            lines = [place.line for place, _ in error.faults if place.file == "<spec>"]
            assert all(1 <= line <= text.count("\n") + 2 for line in lines), text
            assert not re.search("pydantic|Input should|Value error|NoneType", str(error)), text
        except Exception as error:
            error.add_note(text)
            raise
