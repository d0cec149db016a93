"""Bayes nets, decisions and hidden Markov models."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Bayes nets and hidden Markov models", "probabilistic model")
