"""Bayes nets, joint tables and decisions."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Bayes nets and decisions", "Bayes net or joint table")
