"""YAML splits `[On(A, B), Clear(A)]` at every comma, but the brackets show which pieces belong together."""

import re
from collections.abc import Sequence
from itertools import pairwise

from runner.reading.nodes import Node, Scalar


def joined_calls(items: Sequence[Node], even_quoted: bool = False) -> list[Node]:
    """The items, with the pieces of each call made one. A call that is never closed stays in pieces."""
    joined: list[Node] = []
    first = depth = 0
    for item in items:
        joined.append(item)
        if not isinstance(item, Scalar) or (item.style and not even_quoted):
            depth = 0
        elif depth or ("(" in item and re.search(r"\w ?\(", item)):
            first = first if depth else len(joined) - 1
            depth = max(depth + item.count("(") - item.count(")"), 0)
            if not depth and first < len(joined) - 1:
                joined[first:] = [_one_item([piece for piece in joined[first:] if isinstance(piece, Scalar)])]
    return joined


def _one_item(pieces: list[Scalar]) -> Scalar:
    rest = (("," if before.touches(piece) else ", ") + piece for before, piece in pairwise(pieces))
    first, last = pieces[0], pieces[-1]
    return Scalar.at(first + "".join(rest), first.origin, first.mark, rows=last.mark.line + last.rows - first.mark.line)
