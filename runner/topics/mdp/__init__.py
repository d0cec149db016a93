"""Markov decision processes and reinforcement learning."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Markov decision processes", "decision process")
