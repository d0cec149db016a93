"""One file for each kind: its keys, its rules, its words and its pictures."""
