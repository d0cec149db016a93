"""Neural networks that are small enough to work by hand."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Neural networks", "neural network")
