"""Why a move is struck out."""

from renderers.document import Text
from renderers.maths import maths
from runner.exercise.prose import say, series
from runner.topics.matrix.algorithms.dominance import Removal
from runner.topics.matrix.problem import MatrixGame


def reason(game: MatrixGame, removal: Removal) -> Text:
    """`For Row, U dominates D: 3 > 1 against L and 2 > 0 against R.`"""
    side = removal.side
    comparisons = []
    for other in removal.among[1 - side]:
        more, less = (game.payoffs[side][move][other] for move in (removal.by, removal.move))
        comparison = maths("{} > {}" if more > less else "{} = {}", *map(game.numerals.exact, (more, less)))
        comparisons.append(say("{comparison} against {move}", comparison=comparison, move=game.moves[1 - side][other]))
    better, worse = game.named(side, [removal.by, removal.move])
    template = "For {player}, {worse} is dominated by {better}: {comparisons}."
    return say(template, player=game.players[side], better=better, worse=worse, comparisons=series(comparisons))
