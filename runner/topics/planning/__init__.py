"""Classical planning, with STRIPS actions."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Planning", "planning problem")
