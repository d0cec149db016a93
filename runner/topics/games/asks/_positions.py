"""What the game questions share: the position that they start from, and how far they look."""

from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from renderers.document import Block, Code, Figure, Paragraph, Text
from runner.exercise.prose import counted, joined, say, sentences
from runner.exercise.question import Question
from runner.reading.errors import SpecError
from runner.reading.model import Count, Flag, Name, Several
from runner.topics.games.algorithms.values import Option, State, Turn
from runner.topics.games.parsing.moves import IllegalMove, called, follow
from runner.topics.games.problem import GameProblem

SHOW_EVALUATION = "Whether the question says how an unfinished position is evaluated. Otherwise only the key does."


class GameQuestion(Question[GameProblem]):
    kinds: ClassVar[Sequence[str]] = ("coin", "game", "mnk", "nim", "tree")
    advice = "set a 'depth', or a smaller one"

    after: Several[Name] = Field([], description="Moves and chance outcomes to play first.")

    def played(self, game: GameProblem, key: str, state: State) -> list[Option]:
        """The moves that a key lists, checked one by one."""
        options = []
        for i, typed in enumerate(getattr(self, key)):
            try:
                options.append(follow(game, state, typed))
            except IllegalMove as error:
                raise SpecError(self.place(key, i), f"move {i + 1} of '{key}': {error}") from None
            state = options[-1][1]
        return options

    def listed(self, game: GameProblem, key: str, state: State) -> Text:
        options = self.played(game, key, state)
        states = [state, *(child for _, child, _ in options)]
        return joined(called(game, before, option) for before, option in zip(states, options, strict=False))

    def position(self, game: GameProblem) -> State:
        return self.played(game, "after", game.start)[-1][1] if self.after else game.start

    def check(self, problem: GameProblem) -> None:
        self.position(problem)

    def refuse_unknown(self, game: GameProblem) -> None:
        if game.unknowns:
            advice = "ask for 'ranges', or use 'with' to give a tree of numbers and 'unknown: null'"
            raise SpecError(self.place("ask"), f"this needs every number, but {game.unknowns[0]} is unknown; {advice}")

    def givens(self, problem: GameProblem) -> list[Block]:
        if not self.after:
            return []
        state = self.position(problem)
        moves = self.listed(problem, "after", problem.start)
        label = " / ".join(problem.label(state))
        if picture := problem.picture(state):
            caption = say("Start from this position, which follows {moves}.", moves=moves)
            return [Figure(picture, sentences(caption, to_move(problem, state)), label)]
        if node := problem.node_name(state):
            return [Paragraph(say("Start from the node {node}.", node=node))]
        start = say("Start after {moves}, from the position {position}.", moves=moves, position=Code(label))
        return [Paragraph(sentences(start, to_move(problem, state)))]


class DeepQuestion(GameQuestion):
    depth: Count | None = Field(
        None, description="How many moves of the players to look ahead; chance layers do not count. The default is all."
    )

    def horizon(self, game: GameProblem) -> Text:
        if self.depth is not None:
            return say("Look {moves} ahead.", moves=counted(self.depth, "move"))
        return "" if game.node_name(game.start) else say("Look ahead to the end of the game.")

    def specifics(self, problem: GameProblem) -> list[Text]:
        return [horizon] if (horizon := self.horizon(problem)) else []


class ValuingQuestion(DeepQuestion):
    """A question that evaluates the positions at its depth."""

    show_evaluation: Flag = Field(True, description=SHOW_EVALUATION)

    def check(self, problem: GameProblem) -> None:
        state = self.position(problem)
        if self.depth is not None:
            problem.check_evaluation(state, self.depth, self.place("depth"))

    def conventions(self, problem: GameProblem) -> list[Text]:
        told: list[Text] = []
        if problem.players:
            told.append(say("Of moves that are equally good for it, a player takes the first from the left."))
        if self.depth is not None and problem.has_chance:
            told.append(
                say("Only the players' moves count towards the depth; chance after the last is still resolved.")
            )
        return told + (problem.scoring() if self.depth is not None and self.show_evaluation else [])

    def evaluation_in_key(self, problem: GameProblem) -> list[Block]:
        """The evaluation for the working, where the question has not given it."""
        scoring = problem.scoring() if self.depth is not None and not self.show_evaluation else []
        return [Paragraph(sentences(*scoring))] if scoring else []


def to_move(game: GameProblem, state: State) -> Text:
    turn = game.turn(state)
    if turn is Turn.OVER:
        return ""
    return say("Chance decides next.") if turn is Turn.CHANCE else say("{player} is to move.", player=game.mover(turn))
