"""A function to maximise or minimise."""

from pydantic import Field

from runner.exercise.kind import Kind
from runner.expressions.states import check_name
from runner.expressions.value_lists import range_of
from runner.reading.errors import SpecError
from runner.reading.model import RawNode, Source
from runner.reading.nodes import Items, Node
from runner.topics.optimisation.problem.function import Function


class FunctionKeys(Kind):
    """A function of whole numbers. A state gives each variable a value, as in `{x: 0, y: 2}` or `[0, 2]`."""

    variables: dict[Source, RawNode] = Field(
        min_length=1, max_length=20, description="Each variable's range, with both its ends: `{x: -1..6}`."
    )
    maximise: Source | None = Field(None, description="An expression in the variables, to be made large.")
    minimise: Source | None = Field(None, description="In place of `maximise`: an expression to be made small.")

    def build(self) -> Function:
        ranges: dict[str, range] = {}
        for name, node in self.variables.items():
            check_name(name, name.place, list(ranges))
            ranges[str(name)] = _range(node)
        if self.maximise and self.minimise:
            raise SpecError(self.key_place("minimise"), "give 'maximise' or 'minimise', not both")
        if not (source := self.maximise or self.minimise):
            raise SpecError(self.place(), "the key 'maximise' or 'minimise' is missing here; add one")
        return Function(ranges, source, 1 if self.maximise else -1)


def _range(node: Node) -> range:
    text = node[0] if isinstance(node, Items) and len(node) == 1 else node
    if not isinstance(text, str) or len(values := range_of(text)) < 2:
        raise SpecError(
            node.place, "a variable has a range of whole numbers, from the lower to the higher, as in -1..6"
        )
    return values
