"""The write-up of a Monte Carlo tree search: the four steps of each iteration, and the tree as it grows."""

from collections.abc import Sequence

from renderers.document import Beside, Block, Figure, Paragraph, Step, Steps, Strong, Table, Text
from renderers.frozen import frozen
from runner.exercise.numerals import FRACTIONS, Numerals
from runner.exercise.prose import bullets, counted, line, para, result, say, sentences, series
from runner.exercise.random_numbers import interval
from runner.exercise.shortening import MOST_EXAMPLES, listing, shortened
from runner.topics.games.algorithms.monte_carlo import Comparison, Iteration, Line, Move, TreeSearch
from runner.topics.games.forms.monte_carlo import winner_name
from runner.topics.games.parsing.moves import called, move_names
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.playouts import tally_text, tally_tree
from runner.topics.games.problem.value_format import ValueFormat
from runner.topics.games.working.ucb import Ucb

_MOST_WORKED = 12


@frozen
class MonteCarloWriteUp:
    game: GameProblem
    search: TreeSearch
    """One that has not begun, in which the write-up repeats the iterations' updates."""
    iterations: Sequence[Iteration]
    ucb: Ucb
    numerals: Numerals

    def blocks(self, most_visited: Sequence[str]) -> list[Block]:
        edges: dict[Line, str] = {}
        steps: list[Step] = []
        figures: list[Figure] = []
        for number, each in enumerate(self.iterations, 1):
            self.search.update(each.path, each.playout, each.winner)
            if number <= _MOST_WORKED:
                edges[each.line] = self._called(each.path[-1])
                tree = tally_tree(self.search.tree, edges.__getitem__, each.line)
                alt = line("The search tree after iteration {number}.", number=number)
                figures.append(Figure(tree, say("After iteration {number}.", number=number), alt))
                title = Paragraph(Strong(say("Iteration {number}.", number=number)), lead=True)
                steps.append(Step([title, bullets(self._told(each))], frame=tree))
        printed: list[Block] = [block for step in steps for block in step.blocks]
        printed += [Beside(figures[:-1])] if figures[1:] else []
        legend = para(
            "In the trees, a node shows wins/visits, and the path of that iteration is bold. The root's wins are those "
            "of the player who is not to move there."
        )
        blocks: list[Block] = [
            legend,
            Steps(figures[-1], steps, printed, concludes=True, frame_caption=say("The tree after this iteration.")),
        ]
        if len(self.iterations) > _MOST_WORKED:
            blocks.append(para("The iterations after the first {count} go the same way.", count=_MOST_WORKED))
        return [*blocks, *self._outcome(most_visited)]

    def _called(self, move: Move) -> str:
        return called(self.game, move.state, move.option)

    def _picked(self, move: Move) -> Text:
        assert move.reason is not None and not isinstance(move.reason, Comparison)
        chances = [chance for _, _, chance in self.game.options(move.state)]
        return say("{number} picks {move}", number=interval(chances, move.reason, FRACTIONS), move=self._called(move))

    def _going_down(self, move: Move) -> Text:
        if move.reason is None:
            return say("Expansion: {move} is the first move that is not in the tree.", move=self._called(move))
        if not isinstance(comparison := move.reason, Comparison):
            return say("Chance: {picking}.", picking=self._picked(move))
        names = move_names(self.game, move.state)

        def score(name: str) -> Text:
            working = self.ucb.arithmetic(comparison, name, self.numerals)
            return say("{move} scores {score}", move=names[name], score=working)

        scores = listing(list(comparison.scores), score, MOST_EXAMPLES, "; ")
        return say("Selection: {scores}. So go to {move}.", scores=scores, move=self._called(move))

    def _told(self, each: Iteration) -> list[Text]:
        value = ValueFormat(self.numerals).marked(self.game.value(each.end))
        if each.playout:
            playout = say("Playout: {moves}.", moves=listing(each.playout, self._picked))
        else:
            playout = say("There is no playout, since the game is over.")
        if each.winner is None:
            ending = say("The value is {value}, which is a draw.", value=value)
        else:
            winner = winner_name(self.game, each.winner)
            ending = say("The value is {value}, so {winner} wins.", value=value, winner=winner)
        names = [line("the root"), *map(self._called, each.path)]
        tallies = [
            say("{node} has {tally}", node=name, tally=tally_text(self.search.tree[each.line[:length]]))
            for length, name in enumerate(names)
        ]
        update = say("Update: {nodes}.", nodes=series(tallies))
        return [*map(self._going_down, each.path), sentences(playout, ending), update]

    def _outcome(self, most_visited: Sequence[str]) -> list[Block]:
        names, tallies = move_names(self.game, self.search.root), self.search.root_tallies()
        rows: list[list[Text]] = [
            [names[move], self.numerals.exact(wins), str(visits)] for move, (wins, visits) in tallies.items()
        ]
        template = "The most visited move is {moves}, with {visits}."
        if len(most_visited) > 1:
            template = "The most visited moves are {moves}, with {visits} each."
        visits = counted(tallies[most_visited[0]].visits, "visit")
        return [
            Table(
                [say("Move"), say("Wins"), say("Visits")],
                shortened(rows),
                say("The root's children at the end."),
                "lcc",
            ),
            result(template, moves=series(names[move] for move in most_visited), visits=visits),
        ]
