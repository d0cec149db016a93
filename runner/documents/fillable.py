"""What the script of a page needs to know of a sheet to be filled in. Like the sheet, it is made without solving."""

import re
from collections.abc import Iterator
from typing import Any

from renderers.document import plain
from renderers.document.phrases import using_phrases, words
from renderers.pictures import TreeNode
from runner.documents import covers
from runner.exercise.form import Diagram
from runner.exercise.prose import line
from runner.marking.responses import LONGEST_NAME
from runner.spec.fingerprint import fingerprint
from runner.spec.model import Part, Spec

_IDENTIFYING = re.compile(r"\bid\b|\b(?:student|candidate|matric\w*|exam) (?:number|no)\b", re.IGNORECASE)


def fields(spec: Spec) -> dict[str, Any]:
    with using_phrases(spec.phrases()):
        nodes = [node for part in spec.parts for node in _nodes(part)]
    return {
        "title": spec.title,
        "variant": spec.variant,
        "fingerprint": fingerprint(spec),
        "labels": [
            (f"{part.label}.{cell.name}", plain(cell.label)) for part in spec.parts for cell in part.form.cells()
        ],
        "nodes": nodes,
        "crossings": [crossing for part in spec.parts for crossing in _crossings(part)],
    }


def owner(spec: Spec, student: str) -> dict[str, Any]:
    """Whose a response is. A sheet with a `student` printed on it comes from a roster, so its variant is their id."""
    lines = covers.student_lines(spec)
    ids = (name for name, label in lines.items() if label == words("Student ID") or _IDENTIFYING.search(label))
    return {
        "lines": list(lines.items()),
        "identifying": next(ids, None),
        "student": spec.variant if student else None,
        "longestName": LONGEST_NAME,
    }


def own_details(spec: Spec, name: str, student: str | None) -> dict[str, str]:
    """The id goes on the line that asks for it, and the name on the first of the others."""
    lines = owner(spec, name)
    others = [line for line, _ in lines["lines"] if line != lines["identifying"]]
    return dict.fromkeys(others[:1], name) | ({lines["identifying"]: student} if student else {})


def _nodes(part: Part) -> Iterator[tuple[str, str]]:
    """The blanks in trees, each with what a screen reader says of it, since the drawing tells it nothing."""
    for piece in part.form.pieces:
        if isinstance(piece, Diagram):
            drawn = {node.key: node for node in piece.tree.root.walk()}
            meanings = {node.symbol: meaning for node, meaning in piece.tree.legend}
            for key, cell in piece.blanks.items():
                said = [plain(cell.label), meanings.get(drawn[key].symbol, ""), *drawn[key].lines]
                if below := [_as_child(child, piece) for child in drawn[key].children]:
                    said.append(line("above {nodes}", nodes="; ".join(below)))
                yield f"{part.label}.{cell.name}", ", ".join(filter(None, said))


def _as_child(node: TreeNode, diagram: Diagram) -> str:
    cell = diagram.blanks.get(node.key)
    named = [plain(cell.label)] if cell else [node.name, *node.lines, node.value]
    return ": ".join(filter(None, [" ".join(node.edge.split()), *named]))


def _crossings(part: Part) -> Iterator[dict[str, Any]]:
    """For each tree whose branches are crossed out: the cell that lists them, and a blank by which to find the tree."""
    cells = {cell.path: cell for cell in part.form.cells()}
    for piece in part.form.pieces:
        if isinstance(piece, Diagram) and piece.crossed and piece.blanks:
            called = cells[piece.crossed].names if piece.crossed in cells else {}
            yield {
                "name": ".".join([part.label, *map(str, piece.crossed)]),
                "beside": f"{part.label}.{piece.cells()[0].name}",
                "titles": [(node.key, plain(called.get(node.key, node.key))) for node in piece.tree.root.walk()],
            }
