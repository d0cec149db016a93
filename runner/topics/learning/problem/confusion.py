"""A classifier that is known only by how it classified some cases."""

from renderers.document import Block, Span, Table, Text
from renderers.frozen import frozen
from runner.exercise.kind import Problem
from runner.exercise.prose import say
from runner.topics.learning.algorithms.metrics import Confusion


@frozen
class Tested(Problem):
    counts: Confusion
    has_tree = False

    def story(self) -> list[Text]:
        return [say("A classifier was tested on cases whose true classes are known.")]

    def exhibits(self) -> list[Block]:
        names = list(self.counts)
        table = Table(
            [say("True class"), *names],
            [[true, *(str(row.get(name, 0)) for name in names)] for true, row in self.counts.items()],
            say("The confusion table: the number of cases with each true class and each predicted class."),
            "l" + "r" * len(names),
            over=["", Span(say("Predicted class"), len(names))],
        )
        return [table]
