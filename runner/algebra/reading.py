"""Reading a formula by the usual rules of precedence. What people read in two ways, such as `2^MN`, is refused."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, NoReturn

from runner.algebra.tokens import NoFormula, Piece, pieces_in

MOST_NESTING = 25

_CLOSING = {"(": ")", "[": "]", "{": "}", "⌊": "⌋", "⌈": "⌉", "|": "|"}
_ENCLOSING = {"⌊": "floor", "⌈": "ceil", "|": "abs"}
_OF_TWO = {"choose": "choose", "perm": "perm", "C": "choose", "P": "perm", "pow": "^", "frac": "/"}
_WITHOUT_BRACKETS = ("sqrt", "log", "ln", "log2", "log10", "log_")


class Algebraic(NamedTuple):
    """A formula as a tree."""

    operation: str
    """`number`, `symbol`, `negative`, a sign such as `+`, or a function's name."""
    parts: tuple["Algebraic", ...] = ()
    text: str = ""
    """Of a number or a symbol."""

    def walk(self) -> Iterator["Algebraic"]:
        waiting = [self]
        while waiting:
            yield (part := waiting.pop())
            waiting += part.parts


def read_formula(text: str, symbols: Sequence[str]) -> Algebraic:
    """Raises `NoFormula`."""
    reader = _FormulaReader(pieces_in(text, symbols))
    formula = reader.whole(in_brackets=False)
    reader.expect("end")
    return formula


def _unclear(example: str, first: str, second: str) -> NoReturn:
    raise NoFormula(f"as in {example}, this could mean two things; write {first} or {second}")


class _FormulaReader:
    def __init__(self, pieces: list[Piece]) -> None:
        self._pieces = pieces
        self._at = 0
        self._open: list[str] = []
        self._depth = 0
        self._simple: Algebraic | None = None
        """The last number, symbol, call or bracket that was read."""

    @property
    def _next(self) -> Piece:
        return self._pieces[self._at]

    def _take(self, *kinds: str) -> Piece | None:
        piece = self._next
        self._at += piece.kind in kinds
        return piece if piece.kind in kinds else None

    def expect(self, kind: str) -> None:
        if not self._take(kind):
            self._fail("a sign" if kind == "end" else f"'{kind}'")

    def _fail(self, wanted: str) -> NoReturn:
        raise NoFormula(f"expected {wanted}, not " + (f"'{self._next.text}'" if self._next.text else "the end"))

    def _nested(self, read: Callable[[], Algebraic]) -> Algebraic:
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise NoFormula(f"it is nested past the limit of {MOST_NESTING} levels")
        formula = read()
        self._depth -= 1
        return formula

    def _is_choose(self) -> bool:
        """Whether the next piece is the word of `N choose 2`, and not that of `N choose(M, 2)`."""
        return self._next.text == "choose" and not self._starts_a_pair(self._at + 1)

    def _starts_a_pair(self, at: int) -> bool:
        depth = 0
        for piece in self._pieces[at:]:
            depth += (piece.kind in ("(", "[", "{")) - (piece.kind in (")", "]", "}"))
            if depth <= 0 or (depth == 1 and piece.kind == ","):
                return depth == 1
        return False

    def _factor_follows(self) -> bool:
        kind = self._next.kind
        if kind == "|":
            return self._open[-1:] != ["|"]
        return kind in ("number", "symbol", "function", "C", "P", *_CLOSING) and not self._is_choose()

    def whole(self, in_brackets: bool = True) -> Algebraic:
        left = self._sum()
        if not self._is_choose():
            return left
        is_simple = left is self._simple
        self._at += 1
        right = self._sum()
        if not (in_brackets or (is_simple and right is self._simple)):
            _unclear("2 * N choose 3", "2 * choose(N, 3)", "choose(2 * N, 3)")
        return Algebraic("choose", (left, right))

    def _sum(self) -> Algebraic:
        left = self._product()
        while sign := self._take("+", "-"):
            left = Algebraic(sign.kind, (left, self._product()))
        return left

    def _product(self) -> Algebraic:
        left = last = self._signed()
        while True:
            if sign := self._take("*", "/", "//", "%"):
                left = Algebraic(sign.kind, (left, last := self._signed()))
                if sign.kind != "*" and self._factor_follows():
                    _unclear("1/2N", "1/(2N)", "(1/2)N")
            elif self._factor_follows():
                is_base = self._pieces[self._at + 1].kind in ("^", "!")
                if self._next.kind == "number" and (last.operation == "number" or not is_base):
                    _unclear("N2", "N * 2", "N^2")
                left = Algebraic("*", (left, last := self._power()))
            else:
                return left

    def _signed(self) -> Algebraic:
        return Algebraic("negative", (self._nested(self._signed),)) if self._take("-") else self._power()

    def _power(self) -> Algebraic:
        base = self._count()
        if self._take("!"):
            base = Algebraic("factorial", (base,))
        if not self._take("^"):
            return base
        exponent = self._nested(self._signed)
        last = self._pieces[self._at - 1].kind
        if last == "!":
            _unclear("2^N!", "2^(N!)", "(2^N)!")
        if last in ("number", "symbol") and self._factor_follows() and not self._next.spaced:
            _unclear("2^MN", "2^(MN)", "2^M * N")
        return Algebraic("^", (base, exponent))

    def _count(self) -> Algebraic:
        """A simple part, or a calculator's `52C5`."""
        is_attached = self._at and self._pieces[self._at - 1].kind in ("number", "symbol", "^")
        left = self._primary()
        if self._next.kind not in ("C", "P") or self._starts_a_pair(self._at + 1):
            return left
        operation = _OF_TWO[self._next.kind]
        self._at += 1
        right = self._primary()
        if is_attached or self._factor_follows() or self._next.kind in ("^", "!"):
            _unclear("2NC3", "2 * choose(N, 3)", "choose(2 * N, 3)")
        return Algebraic(operation, (left, right))

    def _primary(self) -> Algebraic:
        if piece := self._take("number", "symbol"):
            self._simple = Algebraic(piece.kind, text=piece.text)
        elif piece := self._take("function", "C", "P"):
            name = piece.text
            self._simple = self._nested(lambda: self._call(name))
        elif piece := self._take(*_CLOSING):
            inner, *more = self._bracketed(piece.kind)
            if more:
                raise NoFormula("a comma stands only between a function's arguments; a number has none")
            if piece.kind == "[" and inner.operation == "/":
                _unclear("[N/2]", "(N/2)", "floor(N/2)")
            self._simple = Algebraic(_ENCLOSING[piece.kind], (inner,)) if piece.kind in _ENCLOSING else inner
        else:
            self._fail("a number, a symbol or '('")
        return self._simple

    def _bracketed(self, opening: str) -> list[Algebraic]:
        self._open.append(opening)
        parts = [self._nested(self.whole)]
        while self._take(","):
            parts.append(self._nested(self.whole))
        self.expect(_CLOSING[self._open.pop()])
        return parts

    def _call(self, name: str) -> Algebraic:
        parts = [self._primary()] if name == "log_" else []
        if opening := self._take("(", "{"):
            parts += self._bracketed(opening.kind)
            if opening.kind == "{" and name in _OF_TWO and self._take("{"):
                parts += self._bracketed("{")
        elif name in _WITHOUT_BRACKETS:
            parts.append(self._primary())
            if self._factor_follows() or self._next.kind in ("^", "!"):
                _unclear("log MN", "log(MN)", "log(M) * N")
        else:
            self._fail(f"'(' after '{name}'")
        wanted = 2 if name in (*_OF_TWO, "log_", "min", "max") else 1
        if len(parts) != wanted and not (name in ("min", "max") and len(parts) > wanted):
            raise NoFormula(f"'{name}' takes {'two arguments' if wanted == 2 else 'one argument'}")
        if name in ("log2", "log10"):
            return Algebraic("log_", (Algebraic("number", text=name[3:]), *parts))
        return Algebraic(_OF_TWO.get(name, name), tuple(parts))
