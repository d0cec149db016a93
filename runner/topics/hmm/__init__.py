"""Markov chains and hidden Markov models."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Hidden Markov models", "hidden Markov model")
