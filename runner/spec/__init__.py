"""A spec or a paper: its keys, and the problems and questions that they give."""
