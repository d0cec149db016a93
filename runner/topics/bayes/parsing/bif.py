"""The Bayesian Interchange Format: the words of a file's variables and tables, each with its place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from runner.basics.numbers import Number
from runner.exercise.chances import chance
from runner.reading.errors import Place, SpecError, has_control, quoted, suggest
from runner.reading.files import NamedFile
from runner.reading.nodes import Scalar
from runner.reading.parsing import read_text
from runner.topics.bayes.parsing.nets import Row

_TOKEN = re.compile(
    r"""(?://.*|/\*[\s\S]*?(?:\*/|\Z)|(?<![\w"])property\s(?:"[^"\n]*"|[^;\n])*;?)
        |("[^"\n]*"|[{}()\[\];|]|(?:[^\s{}()\[\];|,"/]|/(?![/*]))+|")""",
    re.VERBOSE,
)
"""Comments and properties match without the group. Commas are optional in BIF, so they count as space."""
_PUNCTUATION = frozenset('{}()[];|"')


@dataclass
class Block:
    """A `probability` block."""

    name: Scalar
    parents: list[Scalar]
    rows: list[Row] = field(default_factory=list)
    whole: Row | None = None
    """A `table`: every row's number for the first value, then for the second, and so on."""
    default: Row | None = None


class _Mark:
    """A word's line and column from 0, which are counted only for an error."""

    def __init__(self, match: re.Match[str]) -> None:
        self._match = match

    @property
    def line(self) -> int:
        return self._match.string.count("\n", 0, self._match.start())

    @property
    def column(self) -> int:
        return self._match.start() - self._match.string.rfind("\n", 0, self._match.start()) - 1


class Bif:
    def __init__(self, file: NamedFile) -> None:
        path = file.path()
        text = re.sub("\r\n?", "\n", read_text(path))
        self.start = Place(str(path), text=text)
        self.variables: dict[Scalar, list[Scalar]] = {}
        self.blocks: dict[Scalar, Block] = {}
        self._tokens = [match for match in _TOKEN.finditer(text) if match[1]]
        self._next = 0
        self._chance = cache(chance)
        readers = {"network": self._network, "variable": self._variable, "probability": self._probability}
        while self._next < len(self._tokens):
            word = self._word()
            if word not in readers:
                raise SpecError(word.place, f"{quoted(word)} starts no block of a BIF file; {suggest(word, readers)}")
            readers[word]()
        if not self.variables:
            raise SpecError(self.start, "this BIF file has no 'variable' block")

    def _network(self) -> None:
        list(self._words_until("{"))
        self._expect("}")

    def _variable(self) -> None:
        name = self._word()
        if name in self.variables:
            raise SpecError(name.place, f"the variable {quoted(name)} is declared twice; remove one")
        self._expect("{", "type", "discrete", "[")
        count = self._word()
        self._expect("]", "{")
        values = list(self._words_until("}"))
        if count != str(len(values)) or not values:
            raise SpecError(count.place, f"{name} is said to have {count} values, but its list has {len(values)}")
        self._expect(";", "}")
        self.variables[name] = values

    def _probability(self) -> None:
        self._expect("(")
        name = self._word()
        if name in self.blocks:
            raise SpecError(name.place, f"{quoted(name)} has two 'probability' blocks; remove one")
        self._skip("|")
        block = self.blocks[name] = Block(name, list(self._words_until(")")))
        self._expect("{")
        while not self._skip("}"):
            start = self._here()
            if self._skip("("):
                block.rows.append(Row(start, list(self._words_until(")")), self._numbers()))
            elif not block.whole and self._skip("table"):
                block.whole = Row(start, [], self._numbers())
            elif not block.default and self._skip("default"):
                block.default = Row(start, [], self._numbers())
            else:
                raise self._unexpected("a row in brackets, one 'table', one 'default' or '}'")

    def _numbers(self) -> list[Number]:
        numbers = []
        while not self._skip(";"):
            if (text := self._peek()) in _PUNCTUATION:
                raise self._unexpected("a probability or ';'")
            try:
                numbers.append(self._chance(text))
            except ValueError as error:
                raise SpecError(self._here().place, str(error)) from None
            self._next += 1
        return numbers

    def _words_until(self, end: str) -> Iterator[Scalar]:
        while not self._skip(end):
            yield self._word(f"a name or '{end}'")

    def _word(self, wanted: str = "a name") -> Scalar:
        word = self._here()
        if self._peek() in _PUNCTUATION or not word.strip() or has_control(word):
            raise self._unexpected(wanted)
        self._next += 1
        return word

    def _expect(self, *texts: str) -> None:
        for text in texts:
            if not self._skip(text):
                raise self._unexpected(f"'{text}'")

    def _skip(self, text: str) -> bool:
        found = self._peek() == text
        self._next += found
        return found

    def _peek(self) -> str:
        if self._next == len(self._tokens):
            self._next -= 1
            raise SpecError(self._here().place, "the BIF file ends here, in the middle of a block; is it cut short?")
        return self._tokens[self._next][1]

    def _here(self) -> Scalar:
        word = Scalar(self._peek().strip('"'))
        word.origin = self.start
        word.mark = _Mark(self._tokens[self._next])
        return word

    def _unexpected(self, wanted: str) -> SpecError:
        return SpecError(
            self._here().place, f"this is not valid BIF: {wanted} is needed here, not {quoted(self._peek())}"
        )
