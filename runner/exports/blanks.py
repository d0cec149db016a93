"""One cell as a gap of a quiz, with what a student must be told about typing in it."""

from renderers.document import Block, Emphasis, Image, Paragraph, Text, inlines, plain
from renderers.frozen import frozen
from renderers.lms.markup import QuizWriter
from renderers.lms.quiz import Gap, Option
from renderers.writers.base import printable
from runner.exercise.answer import VOID
from runner.exercise.form import Cell
from runner.exercise.prose import say
from runner.exports.spellings import right_texts
from runner.marking.cell_types import DASH, Unmarkable, type_of
from runner.marking.scheme import CellKey

_NARROWEST = 4
_ROW_WIDTH = 56
"""The characters that the blanks in a row of a table share."""


@frozen
class QuizBlank:
    """A gap of a quiz, with the texts that go around it."""

    key: str
    gap: Gap
    usual_width: int
    """From the form alone, so that it says nothing of the answer. An answer may need more."""
    hints: list[str]
    """Sentences in HTML, for when it is typed in."""
    legend: str
    """Its lettered options, in HTML."""
    aside: str
    """The names to choose from, in HTML, if they stand right after it."""
    has_part_credit: bool
    follows: bool
    """Whether marking gives credit for following through."""


def blank(slot: CellKey, columns: int, follows: bool, writer: QuizWriter) -> QuizBlank:
    """`columns` is how many blanks a row of its table has, and 0 if it stands alone. Raises `Unmarkable`."""
    cell = slot.cell
    in_table = columns > 0
    slot.type.check_quiz(None if slot.key is VOID else slot.key)
    texts = right_texts(slot)
    starts = [start for value in slot.right_values for start in slot.type.quiz_starts(value, slot.precision)]
    spellings = slot.reader.spellings
    usual_width = max(_NARROWEST, min(slot.type.usual_width(), _ROW_WIDTH // max(columns, 1)))
    names = slot.type.names_hint()
    hints = [*slot.type.quiz_hints(slot.precision), *(names if in_table else [])]
    gap = Gap(
        texts,
        width=max(usual_width, *map(len, texts), *(len(start) + 1 for start in starts)),
        cased=len({(text.lower(), name) for text, name in spellings.items()}) > len(set(map(str.lower, spellings))),
        starts=starts,
        spare=slot.key is VOID,
        options=_options(slot, in_table, writer),
        several=slot.type.takes_several_ticks,
        in_table=in_table,
    )
    return QuizBlank(
        cell.key,
        gap,
        usual_width,
        hints=[writer.text(hint) for hint in hints],
        legend=writer.html(legend(cell) if _is_lettered(cell) and not has_pictures(cell) else []),
        aside="" if in_table or not names else writer.text([" ", Emphasis(names)]),
        has_part_credit=slot.type.has_part_credit,
        follows=follows,
    )


def has_pictures(cell: Cell) -> bool:
    """Moodle keeps no picture within an option."""
    return any(isinstance(part, Image) for text in type_of(cell).options().values() for part in inlines(text))


def legend(cell: Cell) -> list[Block]:
    return [Paragraph(text) for text in type_of(cell).options().values()]


def _is_lettered(cell: Cell) -> bool:
    options = type_of(cell).options()
    return any(plain(options[name]) != typed == name for name, typed in type_of(cell).typed_names().items() if options)


def _options(slot: CellKey, in_table: bool, writer: QuizWriter) -> list[Option]:
    """Whether there is an option for nothing depends on the form alone: a set, a table or a rule may yield nothing."""
    cell = slot.cell
    if not (offered := type_of(cell).options()):
        return []
    several = slot.type.takes_several_ticks
    values = [[] if value is None else value if several else [value] for value in slot.right_values] or [[]]
    if several and any(set(value) != set(values[0]) for value in values):
        raise Unmarkable("several right ways to tick")
    rights = {str(name).lower() if isinstance(name, bool) else name for value in values for name in value}
    choices: list[tuple[Text, bool]] = [(text, name in rights) for name, text in offered.items()]
    if in_table and not several:
        choices.append((DASH, [] in values))
    elif len(choices) == 1 or slot.type.offers_none():
        choices.append((say("None of these"), [] in values))
    if not any(right for _, right in choices):
        raise Unmarkable("an answer that is none of its options")
    pictured = has_pictures(cell)
    return [
        Option(writer.text(plain(text) if pictured else text), printable(plain(text)), right) for text, right in choices
    ]
