"""How the best move and the cuts depend on an unknown leaf."""

from fractions import Fraction
from math import inf
from typing import Any

from renderers.document import Text
from runner.basics.budget import Budget
from runner.exercise.answer import AnnotatedEntry, Answer, AnyOf, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import say, sentences
from runner.reading.errors import SpecError
from runner.topics.games.algorithms.alpha_beta import AlphaBeta
from runner.topics.games.algorithms.trees import minimax
from runner.topics.games.algorithms.unknowns import Linear, stretches
from runner.topics.games.algorithms.values import Minimax, Turn, deep_recursion
from runner.topics.games.asks._tree_search import SearchingQuestion, pruned_keys
from runner.topics.games.forms import game_tree
from runner.topics.games.parsing.moves import move_names
from runner.topics.games.problem import Branching
from runner.topics.games.problem.tree_nodes import PlacedNode, top_levels
from runner.topics.games.problem.value_format import ValueFormat
from runner.topics.games.working import by_cases
from runner.topics.games.working.intervals import Interval, Run, merged
from runner.topics.games.working.pruning import Reasons

_MOST_ROWS = 12
_WEIGHT = 10
"""What a node counts as, since arithmetic with the unknown is that much slower."""


class Ranges(SearchingQuestion):
    """For which values of a tree's `unknown` leaf each move is chosen, and each branch cut.

    Answer: `ranges`, the longest intervals on which `move` and `pruned` stay the same, in order. Each has `if`, such as
    `x < 3`, `3 <= x < 5`, `x = 5` or `any x`. With `bounds`, the unknown lies within them.
    """

    kinds = ("tree",)
    advice = "make the tree smaller"
    headlines = ("ranges",)

    def check(self, problem: Branching) -> None:
        if not problem.unknown:
            raise SpecError(self.place("ask"), "'ranges' needs an unknown leaf; write one as x, and add 'unknown: x'")
        super().check(problem)

    def subject_for(self, problem: Branching) -> str:
        return "Alpha-beta with an unknown leaf" if self.prunes else "Minimax with an unknown leaf"

    def wording(self, problem: Branching) -> Text:
        task = "Which move is chosen? Give the answer for every value of {unknown}."
        if self.prunes:
            task = (
                "Which move does alpha-beta choose, and what does it cut? Give the answer for every value of {unknown}."
            )
        return sentences(say(task, unknown=problem.unknown), self.horizon(problem))

    def conventions(self, problem: Branching) -> list[Text]:
        return [
            *super().conventions(problem),
            *[game_tree.naming_cuts(problem)] * self.prunes,
            say(
                "Of equally good moves, the first one tried is chosen."
                if self.prunes
                else "Of equally good moves, the first from the left is chosen."
            ),
        ]

    def form(self, problem: Branching) -> Form:
        root = PlacedNode(problem, self.position(problem), self.depth)
        levels, _ = top_levels(root, 4 * game_tree.MOST_IN_A_FORM)
        chooses = bool(root.children) and root.turn is not Turn.CHANCE
        head = [say("Values of {unknown}", unknown=problem.unknown), say("Move"), say("Branches cut")]
        asked = [True, chooses, self.prunes]
        usual = min(len(root.leaves()) + 1, _MOST_ROWS) if self.prunes else min(2 * len(root.children) + 1, 5)
        rows = []
        for row in range(1, (self.rows or usual) + 1):
            cells = [
                Cell(("ranges", row, "if"), CellType.NAME, head[0]),
                Cell(("ranges", row, "move"), CellType.NAME, head[1], move_names(problem, root.state)),
                game_tree.cut_cell(("ranges", row, "pruned"), head[2], levels),
            ]
            rows.append([cell for cell, wanted in zip(cells, asked, strict=True) if wanted])
        caption = say("The longest ranges with one answer, from low to high. Some rows may stay empty.")
        heads = [text for text, wanted in zip(head, asked, strict=True) if wanted]
        return Form([Grid(heads, rows, caption)], {"ranges": 1})

    def algorithms(self, problem: Branching) -> list[Any]:
        return [stretches, Linear, AlphaBeta if self.prunes else minimax]

    def answer(self, problem: Branching, context: Context) -> Answer:
        state = self.position(problem)
        low, high = self.leaf_bounds or (-inf, inf)
        self.check_bounds(problem.supposing(low), problem, context.budget.afresh())
        budget = Budget(context.budget.limit, _WEIGHT, context.budget.report)

        def search(unknown: Linear) -> Run:
            game = problem.supposing(unknown)
            if self.prunes:
                order = self.ordering(game, Minimax(game, budget))
                root = AlphaBeta(game, budget, order, self.prune == "strict", self.leaf_bounds).run(state, self.depth)
            else:
                root = minimax(game, state, self.depth, budget)
            return Run(root, root.best_move(), pruned_keys(root))

        with deep_recursion():
            found = list(stretches(search, low, high))
        ranges = merged(found, lambda run: (run.move, run.pruned))
        data = [
            {"if": each.spelled(problem.unknown), "move": each.run.move, "pruned": each.run.pruned} for each in ranges
        ]
        value_format = ValueFormat(context.numerals, problem.unknown)
        reasons = Reasons(value_format, self.prune == "strict", self.leaf_bounds) if self.prunes else None
        return Answer(
            {"ranges": data},
            lambda: by_cases.write_up(PlacedNode(problem, state, self.depth), ranges, value_format, reasons, context),
            entries=lambda: {
                ("ranges", row, "if"): AnnotatedEntry(each.spelled(problem.unknown), each.typeset(value_format))
                for row, each in enumerate(ranges, 1)
            },
            leeway=lambda: _spellings(ranges, problem.unknown),
            steps=len(ranges),
        )


def _spellings(ranges: list[Interval], unknown: str) -> dict[Path, AnyOf]:
    """The same condition with ≤ and ≥, with decimals, or without spaces."""
    leeway: dict[Path, AnyOf] = {}
    for row, each in enumerate(ranges, 1):
        texts = [each.spelled(unknown), each.spelled(unknown, _decimal)]
        texts += [text.replace("<=", "≤").replace(">=", "≥") for text in texts]
        texts += [text.replace(" ", "") for text in texts]
        leeway["ranges", row, "if"] = AnyOf(list(dict.fromkeys(texts)))
    return leeway


def _decimal(value: Any) -> str:
    return f"{float(value):g}" if abs(value) < 10**6 and Fraction(f"{float(value):g}") == value else str(value)
