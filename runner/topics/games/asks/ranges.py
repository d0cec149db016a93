"""How the best move and the cuts depend on unknown leaves and probabilities."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from pydantic import Field

from renderers.document import Text, plain
from runner.basics.budget import Budget
from runner.exercise.answer import AnnotatedEntry, Answer, AnyOf, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import say, sentences, series
from runner.exercise.replays import RowsReplay
from runner.reading.errors import SpecError, quoted, suggest
from runner.reading.model import Name
from runner.topics.games.algorithms.alpha_beta import AlphaBeta
from runner.topics.games.algorithms.regions import Space
from runner.topics.games.algorithms.trees import Limit, minimax
from runner.topics.games.algorithms.unknowns import Linear, NotLinear, Trial, stretches
from runner.topics.games.algorithms.values import Minimax, Turn, deep_recursion
from runner.topics.games.asks._tree_search import SearchingQuestion, pruned_keys
from runner.topics.games.forms import game_tree
from runner.topics.games.parsing.moves import in_prose, move_names
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.tree_nodes import PlacedNode, top_levels
from runner.topics.games.problem.value_format import ValueFormat
from runner.topics.games.working import conditions
from runner.topics.games.working.by_cases import Cases
from runner.topics.games.working.conditions import Condition
from runner.topics.games.working.intervals import Interval, Run, merged

_WEIGHT = 10
"""What a node counts as, since arithmetic with unknowns is that much slower."""
_MOST_ROWS = 12
_ROWS_FOR_A_LEAF = 4

Search = Callable[[Trial], Run]


class Ranges(SearchingQuestion):
    """For which values of a tree's `unknown` each move is chosen and each branch cut, or a `leaf` is reached.

    Answer: `ranges`. With one unknown, they are the longest intervals on which `move` and `pruned` stay the same, in
    order. Each has `if`, such as `x < 3`, `3 <= x < 5`, `x = 5` or `any x`. With several, there is one for each `move`,
    and its `if` is like `(x > 3 and y > 3) or x > 5`, `always` or `never`. With `leaf`, they have `reached` in place
    of `move` and `pruned`. With `bounds`, unknown leaves lie within them.
    """

    kinds = ("tree",)
    advice = "make the tree smaller"
    headlines = ("ranges",)

    leaf: Name | None = Field(
        None, description="Asks only whether `alphabeta` reaches this leaf, given by its name or its key: `L4`, `/2/2`."
    )

    def check(self, problem: GameProblem) -> None:
        if not problem.unknowns:
            raise SpecError(self.place("ask"), "'ranges' needs an unknown leaf; write one as x, and add 'unknown: x'")
        super().check(problem)
        if self.leaf and not self.prunes:
            raise SpecError(self.key_place("leaf"), "minimax reaches every leaf; add 'algorithm: alphabeta'")
        if (self.bounds or self.narrows) and problem.open_values()[1]:
            key = "bounds" if self.bounds else "chance"
            raise SpecError(self.key_place(key), "to cut at a chance node needs probabilities that are known")
        if problem.unknowns[1:] and not self._outcomes(problem):
            raise SpecError(self.place("ask"), "no player is to move here; ask about a 'leaf', or add 'after'")
        self._leaf(problem)

    def _root(self, problem: GameProblem) -> PlacedNode:
        return PlacedNode(problem, self.position(problem), self.depth)

    def _leaf(self, problem: GameProblem) -> PlacedNode | None:
        if not self.leaf:
            return None
        leaves = self._root(problem).leaves()
        if found := next((leaf for leaf in leaves if self.leaf in (leaf.title, leaf.key)), None):
            return found
        names = [leaf.title for leaf in leaves]
        raise SpecError(self.place("leaf"), f"there is no leaf {quoted(self.leaf)}; {suggest(self.leaf, names)}")

    def _leaf_name(self, problem: GameProblem) -> str:
        return leaf.title if (leaf := self._leaf(problem)) else ""

    def _outcomes(self, problem: GameProblem) -> dict[str | bool, Text]:
        """With several unknowns, those that each get a condition."""
        if leaf := self._leaf_name(problem):
            return {True: say("{leaf} is reached", leaf=leaf), False: say("{leaf} is cut", leaf=leaf)}
        root = self._root(problem)
        options = [] if root.is_leaf or root.turn is Turn.CHANCE else problem.options(root.state)
        return {each[0]: say("The move is {move}", move=in_prose(problem, root.state, each)) for each in options}

    def subject_for(self, problem: GameProblem) -> str:
        if problem.unknowns[1:] or problem.open_values()[1]:
            return "Alpha-beta with unknowns" if self.prunes else "Minimax with unknowns"
        return "Alpha-beta with an unknown leaf" if self.prunes else "Minimax with an unknown leaf"

    def wording(self, problem: GameProblem) -> Text:
        unknown = series(problem.unknowns)
        if self.leaf:
            template = "For which values of {unknown} does alpha-beta reach the leaf {leaf}?"
            task = say(template, unknown=unknown, leaf=self._leaf_name(problem))
        elif problem.unknowns[1:]:
            template = "does alpha-beta choose each move?" if self.prunes else "is each move chosen?"
            task = say("For which values of {unknown} " + template, unknown=unknown)
        elif self.prunes:
            template = (
                "Which move does alpha-beta choose, and what does it cut? Give the answer for every value of {unknown}."
            )
            task = say(template, unknown=unknown)
        else:
            task = say("Which move is chosen? Give the answer for every value of {unknown}.", unknown=unknown)
        return sentences(task, self.horizon(problem))

    def conventions(self, problem: GameProblem) -> list[Text]:
        ties = "Of equally good moves, the first from the left is chosen."
        if self.prunes:
            ties = "Of equally good moves, the first one tried is chosen."
        told = super().conventions(problem)
        if problem.unknowns[1:]:
            told.append(say("Write a condition as inequalities, joined by “and” and “or”; or as “always” or “never”."))
        elif self.prunes and not self.leaf:
            told.append(game_tree.naming_cuts(problem))
        return told if self.leaf else [*told, say(ties)]

    def form(self, problem: GameProblem) -> Form:
        if problem.unknowns[1:]:  # a condition can be put in too many ways for a machine to mark, so a grader reads it
            lines = min(len(self._outcomes(problem)), _MOST_ROWS) + 4
            return Form([Cell(("ranges",), CellType.TEXT, say("Conditions"))], {"ranges": 1}, lines)
        root, leaf, (unknown,) = self._root(problem), self._leaf_name(problem), problem.unknowns
        levels, _ = top_levels(root, 4 * game_tree.MOST_IN_A_FORM)
        usual = min(len(root.leaves()) + 1, _MOST_ROWS) if self.prunes else min(2 * len(root.children) + 1, 5)

        def cells(row: int) -> list[Cell]:
            found = [Cell(("ranges", row, "if"), CellType.NAME, say("Values of {unknown}", unknown=unknown))]
            if leaf:
                return [*found, Cell(("ranges", row, "reached"), CellType.TRUTH, say("Is {leaf} reached?", leaf=leaf))]
            if root.children and root.turn is not Turn.CHANCE:
                found.append(Cell(("ranges", row, "move"), CellType.NAME, say("Move"), move_names(problem, root.state)))
            return found + [game_tree.cut_cell(("ranges", row, "pruned"), say("Branches cut"), levels)] * self.prunes

        table = [cells(row) for row in range(1, (self.rows or (_ROWS_FOR_A_LEAF if leaf else usual)) + 1)]
        caption = say("The longest ranges with one answer, from low to high. Some rows may stay empty.")
        return Form([Grid([cell.label for cell in table[0]], table, caption)], {"ranges": 1})

    def algorithms(self, problem: GameProblem) -> list[Any]:
        return [Space if problem.unknowns[1:] else stretches, Linear.at, AlphaBeta if self.prunes else minimax]

    def answer(self, problem: GameProblem, context: Context) -> Answer:
        state, leaf = self.position(problem), self._leaf(problem)
        values, limits = problem.open_values()
        if bounds := self.leaf_bounds:
            limits += [gap for value in values for gap in (value - bounds[0], bounds[1] - value)]
        space = Space(problem.unknowns, limits, context.budget.afresh())
        if (point := space.example([])) is None:
            what = "leaf within 'bounds'" if bounds else "probability from 0 to 1"
            raise SpecError(self.place("ask"), f"no values of the unknowns keep every {what}; change the tree")
        budget = Budget(context.budget.limit, _WEIGHT, context.budget.report)

        def search(trial: Trial) -> Run:
            game = problem.supposing(trial)
            if self.prunes:
                order = self.ordering(game, Minimax(game, budget))
                pruning = AlphaBeta(game, budget, order, self.prune == "strict", bounds, self.narrows)
                root = pruning.run(state, self.depth)
            else:
                root = minimax(game, state, self.depth, budget)
            pruned = pruned_keys(root)
            reached = not any(f"{leaf.key}/".startswith(f"{key}/") for key in pruned) if leaf else None
            return Run(root, root.best_move(), pruned, reached)

        value_format = ValueFormat(context.numerals)
        reasons = self.reasons(value_format) if self.prunes else None
        cases = Cases(self._root(problem), value_format, reasons, self._leaf_name(problem))
        try:
            with deep_recursion():
                self.check_bounds(problem.supposing(Trial(point)), problem, context.budget.afresh())
                if problem.unknowns[1:]:
                    return self._by_conditions(problem, space, search, cases)
                return self._by_intervals(space, search, cases, context)
        except NotLinear:
            message = (
                "an unknown probability multiplies a value that depends on an unknown, so the ranges are not linear"
            )
            raise SpecError(self.place("ask"), f"{message}; give one of the two as a number") from None

    def _by_intervals(self, space: Space, search: Search, cases: Cases, context: Context) -> Answer:
        def outcome(run: Run) -> dict[str, Any]:
            return {"reached": run.reached} if self.leaf else {"move": run.move, "pruned": run.pruned}

        (unknown,) = space.names
        ranges = merged(unknown, list(stretches(search, unknown, *space.extent())), outcome)
        return Answer(
            {"ranges": [{"if": each.spelled()} | outcome(each.run) for each in ranges]},
            lambda: cases.of_intervals(ranges, context),
            entries=lambda: {
                ("ranges", row, "if"): AnnotatedEntry(each.spelled(), each.typeset(cases.value_format))
                for row, each in enumerate(ranges, 1)
            },
            leeway=lambda: _spellings(ranges, space.extent()),
            steps=len(ranges),
            replay=lambda: RowsReplay("ranges", ["move", "pruned", "reached"], are_intervals=True),
        )

    def _by_conditions(self, problem: GameProblem, space: Space, search: Search, cases: Cases) -> Answer:
        key = "reached" if self.leaf else "move"
        regions = list(space.regions(search))

        def condition(outcome: str | bool) -> Condition:
            own = [tests for tests, run in regions if getattr(run, key) == outcome]
            others = [tests for tests, run in regions if getattr(run, key) != outcome]
            return Condition(problem.unknowns, space.condition(own, others))

        found = {outcome: condition(outcome) for outcome in self._outcomes(problem)}
        points = {tuple(case): space.example(case) or {} for each in found.values() for case in each.cases}
        examples = {case: (point, search(Trial(point))) for case, point in points.items()}

        def outcomes() -> list[tuple[Text, Condition]]:
            """Worded only when wanted, as the spec's `phrases` are not in force while it is solved."""
            return [(name, found[outcome]) for outcome, name in self._outcomes(problem).items()]

        def entries() -> dict[Path, AnnotatedEntry]:
            told = sentences(*conditions.told(outcomes(), cases.value_format))
            return {("ranges",): AnnotatedEntry(plain(told), told)}

        return Answer(
            {"ranges": [{"if": each.spelled(), key: outcome} for outcome, each in found.items()]},
            lambda: cases.of_conditions(outcomes(), examples),
            entries=entries,
        )


def _spellings(ranges: list[Interval], extent: tuple[Limit, Limit]) -> dict[Path, AnyOf]:
    """The condition with ≤ and ≥, with decimals, without spaces, or without an end that the unknown cannot pass."""
    leeway: dict[Path, AnyOf] = {}
    for row, each in enumerate(ranges, 1):
        texts = [each.spelled(), each.spelled(_decimal), each.spelled(str, extent), each.spelled(_decimal, extent)]
        texts += [text.replace("<=", "≤").replace(">=", "≥") for text in texts]
        texts += [text.replace(" ", "") for text in texts]
        leeway["ranges", row, "if"] = AnyOf(list(dict.fromkeys(texts)))
    return leeway


def _decimal(value: Any) -> str:
    return f"{float(value):g}" if abs(value) < 10**6 and Fraction(f"{float(value):g}") == value else str(value)
