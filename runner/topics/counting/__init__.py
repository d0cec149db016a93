"""Probability by counting outcomes."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Probability by counting", "probability problem", keeps_long_fractions=True)
