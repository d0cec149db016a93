"""A file for each ask."""
