"""The parts of the kind `grid`: reading a maze, moving about it, and describing it."""
