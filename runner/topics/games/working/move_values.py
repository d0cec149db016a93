"""The values of a position's moves, written up."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from renderers.document import Block, Code, Paragraph, Result, Strong, Table, Text, plain
from runner.basics.budget import Budget
from runner.exercise.answer import Context
from runner.exercise.prose import counted, joined, para, say, sentences, series
from runner.exercise.shortening import MOST_NEEDED
from runner.topics.games.algorithms.trees import minimax
from runner.topics.games.algorithms.values import Depth, State, Turn, Value, Valuer, backed_up, below, is_leaf
from runner.topics.games.parsing.moves import in_prose
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.tree_nodes import PlacedNode, top_levels
from runner.topics.games.problem.value_format import ValueFormat
from runner.topics.games.working.backing_up import drawing
from runner.topics.games.working.valued_trees import ValuedTree

SHORT_LIST = 10
SMALL_TREE = 32


@dataclass
class MoveValues:
    game: GameProblem
    state: State
    depth: Depth
    valuer: Valuer
    values: dict[str, Value]
    best: list[str]
    context: Context
    positions: int
    """How many the search visited."""

    @cached_property
    def value_format(self) -> ValueFormat:
        return ValueFormat(self.context.numerals)

    @cached_property
    def names(self) -> dict[str, str]:
        return {option[0]: in_prose(self.game, self.state, option) for option in self.game.options(self.state)}

    def write_up(self) -> list[Block]:
        self.context.budget.spent = 0  # finding the replies must not fail where finding the values did not
        method = self.game.method(self.state, self.depth, self.positions, self.context) or self._search()
        written = {move: self.value_format.text(value) for move, value in self.values.items()}
        value_map = self.game.value_map(self.state, written, self.best)
        return [*method, *value_map, self._table(), Result([Paragraph(self._result())])]

    def sketch(self) -> list[Block]:
        self.context.budget.spent = 0
        child = next(child for move, child, _ in self.game.options(self.state) if move == self.best[0])
        turn = self.game.turn(child)
        why: Text = ""
        if turn is Turn.CHANCE:
            why = say(
                "The move {move} is worth {average}.", move=self.names[self.best[0]], average=self._average(child)
            )
        elif not is_leaf(turn, self._depth_below):
            template = "After {move}, a best move for {player} is {reply}."
            why = say(template, move=self.names[self.best[0]], player=self.game.mover(turn), reply=self._reply(child))
        return [Paragraph(sentences(self._result(), why))]

    def _search(self) -> list[Block]:
        """A small tree is drawn, unless an earlier question has drawn it."""
        shown = drawing(self.game, self.state, self.depth)
        if shown in self.context.worked:
            return [para("The values are those of the tree in question {label}.", label=self.context.worked[shown])]
        positions = counted(self.positions, "position")
        blocks: list[Block] = [para("Each move is valued by a search, which visits {positions}.", positions=positions)]
        levels, whole = top_levels(PlacedNode(self.game, self.state, self.depth), SMALL_TREE)
        if whole and len(levels) > 2:
            root = PlacedNode(self.game, self.state, self.depth, minimax(self.game, self.state, self.depth, Budget()))
            blocks.append(ValuedTree(root, self.value_format, sum(map(len, levels))).figure())
        return blocks

    def _table(self) -> Table:
        """In a long list, moves that go alike share a row."""
        game = self.game
        options = game.options(self.state)
        listed = options
        caption = say("Each move's value, with the best in bold.")
        if len(options) > MOST_NEEDED:
            listed = sorted(options, key=lambda option: option[0] not in self.best)[:MOST_NEEDED]
            template = "The values of {listed} of the {moves} moves, with the best in bold."
            caption = say(template, listed=MOST_NEEDED, moves=len(options))
        shows_states = not game.drawn_as_given and all(
            len(game.label(child)) in (1, 2) and game.turn(child) is not Turn.CHANCE for _, child, _ in listed
        )
        alike: dict[Hashable, tuple[list[Text], list[Text]]] = {}
        for move, child, _ in listed:
            state: list[Text] = [Code("; ".join(game.label(child)))] * shows_states
            rest = [*state, self.value_format.marked(self.values[move]), self._origin(child)]
            key = tuple(map(plain, rest)) if len(listed) > SHORT_LIST else move
            alike.setdefault(key, ([], rest))[0].append(
                Strong(self.names[move]) if move in self.best else self.names[move]
            )
        rows: list[list[Text]] = [[joined(moves), *rest] for moves, rest in alike.values()]
        head = [say("Move"), *[say("Leads to")] * shows_states, say("Value"), say("Where it comes from")]
        return Table(head, rows, caption, "llrl" if shows_states else "lrl")

    def _origin(self, state: State) -> Text:
        game = self.game
        turn = game.turn(state)
        if turn is Turn.OVER:
            return game.ending(state) or say("The game is over.")
        if is_leaf(turn, self._depth_below):
            return say("The evaluation of this position.")
        if turn is Turn.CHANCE:
            return say("The average {average}.", average=self._average(state))
        return say("A best move for {player} is then {reply}.", player=game.mover(turn), reply=self._reply(state))

    @property
    def _depth_below(self) -> Depth:
        return below(self.game.turn(self.state), self.depth)

    def _average(self, state: State) -> Text:
        outcomes = [(p, self.valuer.value(child, self._depth_below)) for _, child, p in self.game.options(state)]
        return self.value_format.backed_up(Turn.CHANCE, outcomes, backed_up(Turn.CHANCE, outcomes))

    def _reply(self, state: State) -> str:
        move = self.valuer.best(state, self._depth_below)
        return next(in_prose(self.game, state, option) for option in self.game.legal_moves(state) if option[0] == move)

    def _result(self) -> Text:
        turn = self.game.turn(self.state)
        value = self.values[self.best[0]]
        moves = [Strong(self.names[move]) for move in self.best]
        facts: dict[str, Text] = {"player": self.game.mover(turn), "value": self.value_format.final(value)}
        facts["moves"] = series(moves, "or")
        if len(self.values) == 1:
            template = "The only move for {player} is {moves}, with the value {value}."
        elif self.game.players and len(moves) > 1:
            template = "{player} does equally well with {moves}. It takes the first, so the value is {value}."
        elif len(moves) == len(self.values):
            facts["moves"] = series(moves) if len(moves) <= 4 else Strong(say("all {count} moves", count=len(moves)))
            template = "It makes no difference what {player} plays: {moves} tie, with the value {value}."
        else:
            others = [(1, each) for move, each in self.values.items() if move not in self.best]
            facts["runner_up"] = self.value_format.marked(backed_up(turn, list(others)))
            template = "{player} should play {moves}, with the value {value}; the next best is {runner_up}."
            if len(moves) > 1:
                template = "{player} may play {moves}, which tie with the value {value}; the next best is {runner_up}."
        return sentences(say(template, **facts), self.game.meaning(value, self.depth))
