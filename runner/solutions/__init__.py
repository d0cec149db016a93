"""Solving a spec, and storing and comparing its answers."""
