"""Students' responses, from YAML and JSON files and from tables. They are untrusted, and stay plain text."""

import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import field, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any

from renderers.frozen import frozen
from runner.marking.entries import Typed, shown
from runner.reading.errors import Place, SpecError, has_control, printable, quoted, suggest, warn
from runner.reading.likeness import alike
from runner.reading.nodes import Items, Node, Pairs, descend
from runner.reading.parsing import MAX_BYTES, MAX_NESTING, parse, read_text
from runner.reading.rosters import fault_in_id
from runner.reading.tables import TableFile, TableRow, read_table
from runner.reading.workbooks import Date

TABLES = (".csv", ".tsv", ".xlsx")
ENDINGS = (".yaml", ".yml", ".json", *TABLES)
_MOST_PLACES = 2000
_MOST_BYTES = 1_000_000
"""Of a file that holds one response."""
_MOST_CHARACTERS = 200_000
"""Of all the entries of one response, which bounds the time that marking it takes."""
_KEYS = ("student", "name", "variant", "saved", "fingerprint", "answers")
_PASSED_OVER = ("format", "title", "details", "grounds", "drawn")
"""So that a solution file can be marked, and a saved sheet can say whose it is."""
LONGEST_NAME = 200
"""Of a student or a variant."""


@frozen
class Response:
    """What a student handed in. Nothing in it earns points but its answers; what staff give is in `Grades`."""

    student: str
    variant: str
    """Empty if it names none."""
    answers: dict[str, Typed]
    place: Place
    places: Mapping[str, Place] = field(default_factory=dict)
    """Of the keys under `answers`, each by its path with dots, as far as they are known. A row has its header's."""
    is_row: bool = False
    name: str = ""
    saved: datetime | None = None
    """When the sheet was saved, by the student's clock."""
    fingerprint: str = ""
    """That of the problem on the sheet, as `runner.spec.fingerprint` gives it. Empty if it is not known."""

    def place_of(self, name: str) -> Place:
        place = self.header_of(name)
        return replace(place, line=self.place.line) if self.is_row else place

    def header_of(self, name: str) -> Place:
        return self.places.get(name, self.place)


def read_responses(path: Path, skip: Callable[[SpecError], None], labels: Collection[str] = ()) -> Iterator[Response]:
    """Whatever cannot be read is handed to `skip`, and the rest goes on. `labels` are those of the questions."""
    try:
        if path.suffix.lower() in TABLES:
            yield from _rows(path, skip, labels)
        else:
            yield _from_json(path) if path.suffix.lower() == ".json" else _from_yaml(path)
    except SpecError as error:
        skip(error)


def _rows(path: Path, skip: Callable[[SpecError], None], labels: Collection[str]) -> Iterator[Response]:
    sheet = read_table(path, ["student"], MAX_BYTES)
    student = sheet.column("student")
    variant = sheet.column("variant")
    assert student is not None
    full_name = None if alike("name", labels) else sheet.column("name")
    columns: dict[str, int] = {}
    for i, name in enumerate(sheet.header.cells):
        if name and i not in (student, variant, full_name) and columns.setdefault(name, i) != i:
            raise SpecError(sheet.place(sheet.header, i), f"the column {quoted(name)} is there twice; remove one")
    answers = [i for name, i in columns.items() if "." in name or alike(name, labels)]
    places = {name: sheet.place(sheet.header, i) for name, i in columns.items()}
    for row in sheet.rows(skip):
        sheet.warn_if_summary(row, student)
        try:
            name = _name(row.cells[student], "student", sheet.place(row, student))
            if fault := fault_in_id(row.cells[student]):
                raise SpecError(*sheet.about(row, student, fault))
            _refuse_dates(sheet, row, answers if variant is None else [variant, *answers])
            given = "" if variant is None else row.cells[variant]
            own = _name(given, "variant", sheet.place(row, variant or 0)) if given else ""
            entries: dict[str, Typed] = {key: row.cells[i] for key, i in columns.items()}
            _refuse_too_long(entries, sheet.place(row))
            called = "" if full_name is None else _one_line(row.cells[full_name])
            yield Response(name, own, entries, sheet.place(row), places, is_row=True, name=called)
        except SpecError as error:
            skip(error)


def _refuse_dates(sheet: TableFile, row: TableRow, columns: list[int]) -> None:
    """What was typed is lost, since `1/2` becomes 2 January in one country and 1 February in another."""
    for column in columns:
        if isinstance(cell := row.cells[column], Date):
            advice = "set the column's format to text, and enter it again"
            raise SpecError(*sheet.about(row, column, f"a spreadsheet has made this entry the date {cell}; {advice}"))


def _from_yaml(path: Path) -> Response:
    text = read_text(path, _MOST_BYTES)
    if not text.strip():
        raise SpecError(Place(str(path)), "the file is empty; a response has the key 'answers'")
    root = parse(text, str(path))

    def place(key: str) -> Place:
        return _position(root.key(key) if isinstance(root, Pairs) and key in root else root)

    response = _response(_plain(root), path, place)
    return replace(response, places=dict(islice(_places(descend(root, "answers"), ""), _MOST_PLACES)))


def _position(node: Node) -> Place:
    """Without the file's text, which every response would carry to a worker."""
    return Place(node.place.file, node.place.line, node.place.column)


def _places(node: Node, start: str) -> Iterator[tuple[str, Place]]:
    for key, value in node.items() if isinstance(node, Pairs) else ():
        yield f"{start}{key}", _position(key)
        yield from _places(value, f"{start}{key}.")


def _plain(node: Node) -> Typed:
    if isinstance(node, Pairs):
        return {str(key): _plain(value) for key, value in node.items()}
    if isinstance(node, Items):
        return [_plain(item) for item in node]
    return None if node.null and node else str(node)


def _from_json(path: Path) -> Response:
    text = read_text(path, _MOST_BYTES)
    start = Place(str(path))

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise SpecError(start, f"{quoted(key)} is given twice; remove one")
        return dict(pairs)

    try:
        read = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=mapping)
        return _response(as_typed(read), path, lambda key: start)
    except json.JSONDecodeError as error:
        raise SpecError(Place(str(path), error.lineno, error.colno, text), f"this is not JSON: {error.msg}") from None
    except RecursionError:
        raise SpecError(start, f"this is nested deeper than the limit of {MAX_NESTING} levels") from None


def as_typed(value: Any, levels: int = MAX_NESTING) -> Typed:
    """JSON's values as text. Raises RecursionError if they are nested too deep."""
    if not levels:
        raise RecursionError
    if isinstance(value, dict):
        return {key: as_typed(item, levels - 1) for key, item in value.items()}
    if isinstance(value, list):
        return [as_typed(item, levels - 1) for item in value]
    return value if value is None or isinstance(value, str) else str(value).lower()


def _response(read: Typed, path: Path, place: Callable[[str], Place]) -> Response:
    if not isinstance(read, dict):
        raise SpecError(place(""), "a response is a mapping with the key 'answers'")
    for key in read:
        if key.lower().rpartition(".")[2] == "points":
            warn(place(key), f"the points in this file are ignored ({printable(key)}), as only a grader's count")
        elif key not in (*_KEYS, *_PASSED_OVER):
            raise SpecError(place(key), f"a response has no key {quoted(key)}; {suggest(key, _KEYS)}")
    if "answers" not in read:
        raise SpecError(place(""), "the key 'answers' is missing here; add it")
    answers = read["answers"] or {}
    if not isinstance(answers, dict):
        raise SpecError(place("answers"), "'answers' must be a mapping from each question's label to its answer")
    student = _name(read.get("student") or path.stem, "student", place("student"))
    variant = _name(read["variant"], "variant", place("variant")) if read.get("variant") else ""
    _refuse_too_long(answers, place("answers"))
    saved = _time(read["saved"], place("saved")) if read.get("saved") else None
    fingerprint = shown(read.get("fingerprint") or "")
    name = _full_name(read)
    return Response(student, variant, answers, place("student"), name=name, saved=saved, fingerprint=fingerprint)


def _refuse_too_long(answers: Typed, place: Place) -> None:
    if _length(answers) > _MOST_CHARACTERS:
        raise SpecError(place, f"the entries of this response are past the limit of {_MOST_CHARACTERS:,} characters")


def _length(typed: Typed) -> int:
    if isinstance(typed, dict | list):
        return sum(1 + _length(item) for item in (typed.values() if isinstance(typed, dict) else typed))
    return len(typed or "")


def _time(given: Typed, place: Place) -> datetime:
    """A time without a zone is taken as UTC."""
    try:
        time = datetime.fromisoformat(shown(given))
    except ValueError:
        raise SpecError(place, "'saved' must be a time, such as 2025-03-01T09:30:00Z") from None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _full_name(read: dict[str, Typed]) -> str:
    """The key `name`, or else the lines of a saved sheet that ask for one, such as First name and Surname."""
    details = read.get("details")
    lines = [text for label, text in details.items() if "name" in label.casefold()] if isinstance(details, dict) else []
    return _one_line(
        " ".join(text for text in ([read["name"]] if read.get("name") else lines) if isinstance(text, str))
    )


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))[:LONGEST_NAME]


def _name(given: Typed, key: str, place: Place) -> str:
    name = unicodedata.normalize("NFC", given.strip()) if isinstance(given, str) else ""
    if not name:
        raise SpecError(place, f"this response does not name its {key}; give one")
    if "\n" in name or has_control(name):
        raise SpecError(place, f"the {key} {quoted(name)} holds a line break or a control character; remove it")
    if len(name) > LONGEST_NAME:
        raise SpecError(place, f"the {key}'s name is past the limit of {LONGEST_NAME} characters")
    return name
