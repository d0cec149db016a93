"""Games in which two players move at once."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Matrix games", "matrix game")
