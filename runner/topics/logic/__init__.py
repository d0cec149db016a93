"""Propositional and first-order logic."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Logic", "logic problem")
