"""One cell as a gap of a quiz, with what a student must be told about typing in it."""

from fractions import Fraction

from renderers.document import Block, Code, Emphasis, Image, Paragraph, Text, inlines, plain
from renderers.frozen import frozen
from renderers.lms.markup import QuizWriter
from renderers.lms.quiz import Gap, Option
from renderers.writers.base import printable
from runner.documents.forms import options_of
from runner.exercise.answer import VOID
from runner.exercise.form import Cell, CellType
from runner.exercise.prose import joined, say
from runner.exports import numbers
from runner.exports.spellings import DASH, Unmarkable, alphabetical, right_texts, typed_names
from runner.marking.scheme import CellKey

_LISTS = (CellType.ROUTE, CellType.STEPS, CellType.SET)
_MOST_LISTED = 60
_WIDTHS = {CellType.NUMBER: numbers.WIDTH, CellType.NAME: 16, CellType.TRUTH: 5, CellType.NUMBERS: 30}
_NARROWEST, _WIDEST = 4, 40
_ROW_WIDTH = 56
"""The characters that the blanks in a row of a table share."""


@frozen
class QuizBlank:
    key: str
    gap: Gap
    usual_width: int
    """From the form alone, so that it says nothing of the answer. An answer may need more."""
    hints: list[str]
    """Sentences in HTML, for when it is typed in."""
    legend: str
    """Its lettered options, likewise."""
    aside: str
    """The names to choose from, likewise, if they stand right after it."""
    has_part_credit: bool
    follows: bool
    """Whether marking gives credit for following through."""


def blank(slot: CellKey, columns: int, writer: QuizWriter) -> QuizBlank:
    """`columns` is how many blanks a row of its table has, and 0 if it stands alone. Raises `Unmarkable`."""
    cell = slot.cell
    in_table = columns > 0
    _refuse_free_text(slot)
    texts = right_texts(slot)
    finite = [each for each in slot.right_values if cell.type is CellType.NUMBER and isinstance(each, int | Fraction)]
    starts = [start for value in finite for start in numbers.starts(value, slot.digits)]
    spellings = slot.reader.spellings
    usual_width = _usual_width(cell, columns)
    names = _names_hint(cell)
    hints = [*_hints(cell, slot.digits), *(names if in_table else [])]
    gap = Gap(
        texts,
        width=max(usual_width, *map(len, texts), *(len(start) + 1 for start in starts)),
        cased=len({(text.lower(), name) for text, name in spellings.items()}) > len(set(map(str.lower, spellings))),
        starts=starts,
        spare=slot.key is VOID,
        options=_options(slot, in_table, writer),
        several=cell.type is CellType.SET,
        in_table=in_table,
    )
    return QuizBlank(
        cell.key,
        gap,
        usual_width,
        hints=[writer.text(hint) for hint in hints],
        legend=writer.html(legend(cell) if _is_lettered(cell) and not has_pictures(cell) else []),
        aside="" if in_table or not names else writer.text([" ", Emphasis(names)]),
        has_part_credit=cell.type in (CellType.STEPS, CellType.SET),
        follows=cell.rule is not None,
    )


def _usual_width(cell: Cell, columns: int) -> int:
    """A set needs no more room than all its names take, and a row of a table should fit a screen."""
    width = _WIDTHS.get(cell.type, _WIDEST)
    if cell.type is CellType.SET and cell.names:
        width = min(width, len(", ".join(typed_names(cell).values())))
    return max(_NARROWEST, min(width, _ROW_WIDTH // max(columns, 1)))


def has_pictures(cell: Cell) -> bool:
    """Moodle keeps no picture within an option."""
    return any(isinstance(part, Image) for text in options_of(cell).values() for part in inlines(text))


def legend(cell: Cell) -> list[Block]:
    return [Paragraph(text) for text in options_of(cell).values()]


def _is_lettered(cell: Cell) -> bool:
    options = options_of(cell)
    return any(plain(options[name]) != typed == name for name, typed in typed_names(cell).items() if options)


def _are_plain(cell: Cell) -> bool:
    return all(name.isalnum() for name in typed_names(cell).values())


def _listed_names(cell: Cell) -> list[str]:
    """The names to print, where their spelling or their order is not plain."""
    names = list(typed_names(cell).values())
    if cell.type is CellType.SET:
        names.sort(key=alphabetical)
    return names if options_of(cell) or not (_are_plain(cell) or len(names) > _MOST_LISTED) else []


def _refuse_free_text(slot: CellKey) -> None:
    cell = slot.cell
    if cell.type is CellType.TEXT:
        raise Unmarkable("a written answer")
    if cell.type is CellType.GROUPS:
        raise Unmarkable("a set of sets")
    is_unordered = cell.type is CellType.SET and not (_are_plain(cell) or _listed_names(cell))
    if (cell.type in _LISTS and not cell.names) or is_unordered:
        raise Unmarkable("a list that can be spelled in many ways")
    if cell.type is not CellType.TRUTH and _listed_names(cell) and slot.key and slot.key is not VOID:
        names = slot.key if isinstance(slot.key, list) else [slot.key]
        if not set(map(str, names)) <= set(cell.names):
            raise Unmarkable("names that the question does not list")


def _options(slot: CellKey, in_table: bool, writer: QuizWriter) -> list[Option]:
    """Whether there is an option for nothing depends on the form alone: a set, a table or a rule may yield nothing."""
    cell = slot.cell
    if not (offered := options_of(cell)):
        return []
    several = cell.type is CellType.SET
    values = [[] if value is None else value if several else [value] for value in slot.right_values] or [[]]
    if several and any(set(value) != set(values[0]) for value in values):
        raise Unmarkable("several right ways to tick")
    rights = {str(name).lower() if isinstance(name, bool) else name for value in values for name in value}
    choices: list[tuple[Text, bool]] = [(text, name in rights) for name, text in offered.items()]
    if in_table and not several:
        choices.append((DASH, [] in values))
    elif several or len(choices) == 1 or cell.may_be_none or (cell.rule and cell.type is CellType.NAME):
        choices.append((say("None of these"), [] in values))
    if not any(right for _, right in choices):
        raise Unmarkable("an answer that is none of its options")
    pictured = has_pictures(cell)
    return [
        Option(writer.text(plain(text) if pictured else text), printable(plain(text)), right) for text, right in choices
    ]


def _hints(cell: Cell, digits: int) -> list[Text]:
    hints: list[Text] = []
    if cell.type is CellType.NUMBER:
        how = "Type each number as a decimal, exact or rounded to {digits} to {most} significant digits."
        hints.append(say(how, digits=digits, most=digits + numbers.SPARE_DIGITS))
    elif cell.type is CellType.NUMBERS:
        how = "Put commas between several numbers, and round all but whole ones to {digits} significant digits."
        hints.append(say(how, digits=digits))
    elif cell.type is CellType.SET:
        hints.append(say("Type a set in alphabetical or numerical order, with commas between its members."))
    elif cell.type in _LISTS:
        hints.append(say("Type a list or a path in order, with commas between its names and nothing else."))
    elif not cell.names and cell.type is CellType.NAME:
        hints.append(say("Type each name or term in the question's own notation."))
    if cell.type in (CellType.NUMBER, CellType.NUMBERS):
        hints.append(say("Infinity is {word}.", word=Code("inf")))
    if cell.type is not CellType.TRUTH and (cell.type is CellType.SET or not cell.offered):
        hints.append(dash_hint())
    return hints


def _names_hint(cell: Cell) -> list[Text]:
    names = joined(map(Code, _listed_names(cell)), " · ")
    if not names or cell.type in (CellType.NUMBER, CellType.NUMBERS):
        return []
    if cell.type is CellType.SET:
        return [say("Choose from these, and keep their order: {names}.", names=names)]
    return [say("Choose from: {names}.", names=names)]


def dash_hint() -> Text:
    return say("Put a dash, {dash}, in a blank that has no answer or is not needed.", dash=Code(DASH))
