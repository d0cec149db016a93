"""The small languages of a spec: expressions, rules over state variables, and events."""
