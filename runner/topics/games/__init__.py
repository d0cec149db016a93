"""Games, with and without chance."""

from runner.exercise.dialogue import Dialogue
from runner.exercise.topic import Topic

TOPIC = Topic(
    __name__,
    "Games",
    "game",
    Dialogue(
        "play",
        "dialogue:Match",
        "Play",
        "Run this cell to play. Type `help` for the commands.",
        suits=lambda game: hasattr(game, "options") and not (game.players or game.unknowns),
    ),
    keeps_long_fractions=True,
)
