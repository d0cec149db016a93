"""Reading a list of arcs, each typed as `[A, B]` or `A -> B`."""

import re
from collections.abc import Sequence

from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.nodes import Items, Node, Scalar
from runner.topics.csp.algorithms.network import Network

_ARROW = re.compile(r"\s*(?:-+>|→)\s*")


def read_arcs(typed: Sequence[Node], names: Sequence[str], network: Network) -> list[tuple[int, int]]:
    arcs: dict[tuple[int, int], None] = {}
    positions = {name: x for x, name in enumerate(names)}
    with Faults() as faults:
        for node in typed:
            ends = _ends(node)
            if unknown := [end for end in ends if end not in positions]:
                faults.add(node.place, f"there is no variable {quoted(unknown[0])}; {suggest(unknown[0], names)}")
            elif (arc := (positions[ends[0]], positions[ends[1]])) in arcs:
                faults.add(node.place, "this arc is in the queue already; remove it, or turn it round")
            elif arc[1] not in network.between[arc[0]]:
                pair = " and ".join(map(quoted, ends))
                faults.add(node.place, f"no constraint is on just {pair}, so this is not an arc")
            else:
                arcs[arc] = None
    return list(arcs)


def _ends(node: Node) -> list[str]:
    ends = _ARROW.split(node) if isinstance(node, Scalar) else node if isinstance(node, Items) else []
    if len(ends) != 2 or not all(isinstance(end, str) for end in ends):
        raise SpecError(node.place, "an arc is two variables, as in [A, B] or A -> B")
    return [*map(str, ends)]
