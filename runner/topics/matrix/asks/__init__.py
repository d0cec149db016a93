"""One file for each ask: its keys, its form and its answer."""
