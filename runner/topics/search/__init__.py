"""Finding paths in state spaces."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Search", "search problem", keeps_long_fractions=True)
