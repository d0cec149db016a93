"""The constraint graph."""

from collections.abc import Sequence

from renderers.document import Block, Figure, plain
from renderers.pictures import Edge, Graph, TreeNode
from runner.exercise.prose import counted, line, para, say, sentences
from runner.topics.csp.algorithms.network import Constraint, Network
from runner.topics.csp.problem.listing import ListedConstraint
from runner.topics.csp.problem.notation import Notation

_MOST_NODES = 30
_MOST_EDGES = 50
_MOST_LABELS = 12
_LONGEST_LABEL = 16
_LARGEST_CLIQUE = 4
"""More variables than this that all differ are drawn round a dot, and not pair by pair."""


def figures(network: Network, notation: Notation, lines: Sequence[ListedConstraint]) -> list[Block]:
    nodes = [TreeNode([name]) for name in notation.names]
    pairs: dict[tuple[int, ...], dict[Constraint, int]] = {}
    dots: dict[tuple[int, ...], dict[int, None]] = {}
    for number, listed in enumerate(lines, 1):
        for instance in listed.instances:
            if len(instance.variables) > (2 if instance.expression else _LARGEST_CLIQUE):
                dots.setdefault(tuple(sorted(instance.variables)), {})[number] = None
            elif len(instance.variables) > 1:
                for constraint in instance.constraints:
                    pairs.setdefault(tuple(sorted(constraint.variables)), {}).setdefault(constraint, number)
    if not pairs and len(dots) < 2:
        return []
    spokes = [Edge(variable, dot) for dot, variables in enumerate(dots, len(nodes)) for variable in variables]
    nodes += [TreeNode([", ".join(f"({number})" for number in numbers)], "dot") for numbers in dots.values()]
    if len(nodes) > _MOST_NODES or len(pairs) + len(spokes) > _MOST_EDGES:
        return [para("The constraint graph is too large to draw.")]
    all_differ = all(each.differs for constraints in pairs.values() for each in constraints)
    labelled = not all_differ and len(pairs) <= _MOST_LABELS
    edges = [Edge(x, y, _label(constraints, notation) * labelled) for (x, y), constraints in pairs.items()]
    joins = "An edge joins two variables that share a constraint."
    if all_differ:
        joins = "An edge joins two variables that must differ."
    caption = sentences(
        say("The constraint graph."),
        say(joins) if pairs else "",
        say("A dot is the constraint of that number, joined to its variables.") if spokes else "",
    )
    alt = line("A graph of {variables}, joined as the constraints say.", variables=counted(len(network.on), "variable"))
    return [Figure(Graph(nodes, [*edges, *spokes], directed=False, layout="spring", round=True), caption, alt)]


def _label(constraints: dict[Constraint, int], notation: Notation) -> str:
    """Each constraint or, if it is long, its number."""
    texts = [(plain(notation.constraint(constraint)), number) for constraint, number in constraints.items()]
    return "\n".join(text if len(text) <= _LONGEST_LABEL else f"({number})" for text, number in texts[:4])
