"""PDDL as nested lists of words, each of which knows its place in the file."""

import re
from dataclasses import dataclass, field, replace

from runner.reading.errors import Place, SpecError, has_control, quoted, suggest
from runner.reading.files import NamedFile
from runner.reading.parsing import read_text

MOST_BYTES = 2 * 10**6
_DEEPEST = 100
_IN_LENGTH = (":serial", ":parallel")
"""The only keywords that stand inside a section's own brackets, as in `(:length (:serial 4))`."""
_TOKEN = re.compile(r"[()-]|\??[^\s()?]+|\?")


@dataclass(slots=True)
class Expression:
    """A word, or a list in brackets."""

    origin: Place
    line: int
    column: int
    word: str = ""
    """As it was typed. It is empty for a list."""
    items: list["Expression"] = field(default_factory=list)

    @property
    def key(self) -> str:
        """The word as it is compared, since PDDL ignores letter case."""
        return self.word.lower()

    @property
    def head(self) -> str:
        """The key of a list's first word."""
        return self.items[0].key if self.items else ""

    @property
    def place(self) -> Place:
        return replace(self.origin, line=self.line, column=self.column)

    def error(self, message: str) -> SpecError:
        return SpecError(self.place, message)

    def as_list(self, example: str) -> list["Expression"]:
        if self.word:
            raise self.error(f"a list in brackets is needed here, such as {example}, not {quoted(self.word)}")
        return self.items

    def as_name(self) -> str:
        if not self.word or self.word[0] in "?:-" or "," in self.word or has_control(self.word) or self.key == "not":
            raise self.error(f"a name is needed here, not {quoted(self.word) if self.word else 'a list in brackets'}")
        return self.word


def _parse(file: NamedFile) -> Expression:
    path = file.path()
    text = re.sub("\r\n?", "\n", read_text(path, MOST_BYTES))
    origin = Place(str(path), text=text)
    unclosed = [Expression(origin, 1, 1)]
    for number, line in enumerate(text.split("\n"), 1):
        for token in _TOKEN.finditer(line.partition(";")[0]):
            found = Expression(origin, number, token.start() + 1, token[0].strip("()"))
            if token[0] == ")":
                if len(unclosed) == 1:
                    raise found.error("this bracket closes nothing; remove it, or one before it")
                unclosed.pop()
                continue
            if found.word.startswith(":") and len(unclosed) > 3 and found.key not in _IN_LENGTH:
                culprit = unclosed[-1] if unclosed[-1].items else unclosed[-2]
                raise culprit.error(f"this bracket is not closed before {quoted(found.word)} on line {number}")
            unclosed[-1].items.append(found)
            if token[0] == "(":
                unclosed.append(found)
            if len(unclosed) > _DEEPEST:
                raise found.error(f"the brackets nest deeper than the limit of {_DEEPEST} levels")
    if len(unclosed) > 1:
        raise unclosed[-1].error("this bracket is not closed")
    return unclosed[0]


def definition(file: NamedFile, sort: str) -> tuple[Expression, list[Expression]]:
    """The name and the sections of a file's `(define (SORT name) ...)`. The sort is `domain` or `problem`."""
    whole = _parse(file)
    wanted = f"(define ({sort} NAME) ...)"
    found = []
    for part in whole.items:
        if part.head == "define" and len(part.items) > 1 and len(part.items[1].items) == 2:
            found += [part] if part.items[1].head == sort else []
        elif part.head != "in-package":  # a line of Lisp, which the files of 1998 begin with
            raise part.error(f"this stands outside {wanted}; check the brackets before it")
    if not found:
        raise whole.error(f"this file has no {wanted}; 'domain' names the domain's file, and 'file' the problem's")
    if found[1:]:
        raise found[1].error(f"this is a second {sort}; move it to a file of its own")
    _, title, *sections = found[0].items
    return title.items[1], sections


def unknown(word: Expression, sort: str, known: list[str]) -> SpecError:
    return word.error(f"unknown {sort} {quoted(word.word)}; {suggest(word.word, known)}")


def typed_list(items: list[Expression]) -> list[tuple[Expression, list[Expression]]]:
    """`a b - block c - (either x y) d` gives each name with its types. The last has none."""
    typed: list[tuple[Expression, list[Expression]]] = []
    names: list[Expression] = []
    rest = iter(items)
    for item in rest:
        if item.word != "-":
            names.append(item)
        elif (kind := next(rest, None)) is None:
            raise item.error("a type must follow this dash")
        else:
            types = kind.items[1:] if kind.head == "either" and kind.items[1:] else [kind]
            typed += [(name, types) for name in names]
            names = []
    return typed + [(name, []) for name in names]
