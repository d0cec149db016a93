"""What the game questions share: the position that they start from, and how it and its values are told."""

from collections.abc import Sequence

from pydantic import Field

from renderers.document import Block, Code, Figure
from renderers.maths import Math, Term, chain, maths
from runner.basics.numbers import Number
from runner.exercise.prose import para, say, total
from runner.exercise.question import Question
from runner.reading.errors import SpecError, warn
from runner.reading.model import Count, Name, Several
from runner.topics.games.algorithms.values import Option, State, Turn
from runner.topics.games.problem import IllegalMove, Playable, follow, in_words, mover


class GameQuestion(Question[Playable]):
    advice = "set a 'depth', or a smaller one"

    after: Several[Name] = Field([], description="Moves and chance outcomes to play first, in a game.")

    def played(self, game: Playable, key: str, state: State) -> list[Option]:
        """The moves that a key lists, checked one by one."""
        line = []
        for i, typed in enumerate(getattr(self, key)):
            try:
                line.append(follow(game, state, typed))
            except IllegalMove as error:
                raise SpecError(self.place(key, i), f"move {i + 1} of '{key}': {error}") from None
            state = line[-1][1]
        return line

    def position(self, game: Playable) -> State:
        return self.played(game, "after", game.start)[-1][1] if self.after else game.start

    def check(self, problem: Playable) -> None:
        self.position(problem)

    def givens(self, problem: Playable) -> list[Block]:
        if not self.after:
            return []
        state, moves = (
            self.position(problem),
            ", ".join(move for move, _, _ in self.played(problem, "after", problem.start)),
        )
        turn = problem.turn(state)
        then = (
            "the game is over"
            if turn is Turn.OVER
            else "chance decides"
            if turn is Turn.CHANCE
            else f"{mover(problem, turn)} is to move"
        )
        if picture := problem.picture(state):
            return [Figure(picture, f"The position after {moves}; {then}.", " / ".join(problem.label(state)))]
        where = say(" the position is {}, and", words) if (words := in_words(problem, state)) else ""
        return [para("After {},{} {}.", Code(moves), where, then)]

    def whence(self) -> str:
        return " from the position below" if self.after else ""


class DeepQuestion(GameQuestion):
    depth: Count | None = Field(
        None, description="How many moves of the players to look ahead; chance layers do not count. The default is all."
    )


class ValuingQuestion(DeepQuestion):
    """One that evaluates the positions at its depth."""

    def check(self, problem: Playable) -> None:
        super().check(problem)
        for caution in problem.cautions(self.depth):
            warn(self.place("depth"), caution)

    def givens(self, problem: Playable) -> list[Block]:
        """An author who writes the prompt decides whether students are told the evaluation."""
        return super().givens(problem) + (problem.scoring() if self.depth is not None and not self.prompt else [])

    def untold(self, problem: Playable) -> list[Block]:
        """The evaluation for the working, where the question has not given it."""
        return problem.scoring() if self.depth is not None and self.prompt else []


def combined(turn: Turn, children: Sequence[tuple[Number, Term]]) -> Math:
    """`max(3, 2)`, or `½·1 + ½·2` at a chance node, from probabilities and values."""
    if turn is Turn.CHANCE:
        return total([maths("{} · {}", p, value) for p, value in children])
    values = [value for _, value in children]
    return maths(
        "{}({})", turn.value, chain(",", values if len(values) <= 30 else [*values[:20], maths("…"), values[-1]])
    )
