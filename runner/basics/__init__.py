"""Exact numbers and the work budget: all that an algorithm may import from outside its topic."""
