"""A proof as a tree that grows downwards to its conclusion."""

from collections.abc import Sequence

from renderers.frozen import frozen
from renderers.pictures import Picture, TreeNode


@frozen
class Derivation(Picture):
    figure_module = "derivations"

    conclusion: TreeNode
    """A node's children are the one or two that it follows from, and its `edge` says how.

    The first stands straight above it, and the second to the right.
    """
    legend: Sequence[tuple[TreeNode, str]] = ()
