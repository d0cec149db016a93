"""Constraint satisfaction."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Constraints", "constraint problem")
