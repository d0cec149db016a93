"""Optimisation by local search: hill climbing, simulated annealing, genetic algorithms and ant colonies."""

from runner.exercise.topic import Topic

TOPIC = Topic(__name__, "Optimisation", "problem of optimisation")
