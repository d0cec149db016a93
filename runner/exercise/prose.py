"""Small helpers for writing sentences about results."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from renderers.document import Bullets, Markdown, Paragraph, Result, Table, Text, plain
from renderers.document.phrases import words
from renderers.maths import Term, maths
from runner.basics.numbers import Number
from runner.reading.nodes import Scalar

_FIELD = re.compile(r"\{(\w+)\}")


class Sentence(list[Text]):
    """A filled template, which still knows the facts that it was filled with."""

    facts: Mapping[str, Text | Number]


def say(template: str, /, **facts: Text | Number) -> Sentence:
    """A sentence from a whole template with named fields: `say("{city} costs {price}.", city=name, price=3)`."""
    sentence = Sentence()
    sentence.facts = facts
    for i, piece in enumerate(_FIELD.split(words(template))):
        fact = piece if i % 2 == 0 else facts[piece]
        if isinstance(fact, int | Fraction):
            fact = str(fact).replace("-", "−") if fact.denominator == 1 else maths("{}", fact)
        sentence.append(fact)
    return sentence


class Instruction(list[Text]):
    """A sentence on how to fill in a form. Among a question's conventions, it is printed only where the form is."""


def instruct(template: str, /, **facts: Text | Number) -> Instruction:
    """An `Instruction` from a template, as in `instruct("Write “none” for an empty list.")`."""
    return Instruction(say(template, **facts))


def line(template: str, /, **facts: Text | Number) -> str:
    """A sentence as plain text, for a figure or a terminal."""
    return plain(say(template, **facts))


def para(template: str, /, **facts: Text | Number) -> Paragraph:
    return Paragraph(say(template, **facts))


def lead(template: str, /, **facts: Text | Number) -> Paragraph:
    """A paragraph that stays on the page of the block that it introduces."""
    return Paragraph(say(template, **facts), lead=True)


def result(template: str, /, **facts: Text | Number) -> Result:
    return Result([para(template, **facts)])


def markdown(text: Scalar, maths: bool) -> Markdown:
    """A teacher's own Markdown, whose images are looked for beside the spec."""
    return Markdown(str(text), maths=maths, folder=text.origin.folder)


def sentences(*texts: Text) -> list[Text]:
    """Whole sentences in a row. Empty ones are left out."""
    return joined(filter(None, texts), " ")


def derivation(left: Term, *sides: Term | tuple[str, Term]) -> Table:
    """A chain of equations, one to a line. A side may bring its own relation, as in `("≈", rounded)`."""
    related = [("=", side) if isinstance(side, Term) else side for side in sides]
    rows: list[list[Text]] = [["", relation, maths("{}", side)] for relation, side in related]
    rows[0][0] = maths("{}", left)
    return Table([], rows, align="rcl", style="bare")


def bullets(items: Iterable[Text], start: int | None = None) -> Bullets:
    return Bullets([[Paragraph(item)] for item in items], start)


def joined(parts: Iterable[Text], separator: str = ", ") -> list[Text]:
    return [piece for part in parts for piece in (separator, part)][1:]


def series(parts: Iterable[Text], last: str = "and", most: int | None = 30) -> list[Text]:
    """`a, b and c`, ending in `and 7 more` if there are very many. With `most=None` it names them all."""
    items = list(parts)
    if most is not None and len(items) > most + 1:
        items[most:] = [line("{count} more", count=f"{len(items) - most:,}")]
    return [*joined(items[:-1]), f" {words(last)} ", items[-1]] if len(items) > 1 else items


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {words(noun if number == 1 else plural or noun + 's')}"


def agree(number: int, singular: str, plural: str) -> str:
    return singular if number == 1 else plural
