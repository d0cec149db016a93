"""The questions that any spec may ask, whatever its problem, and even with none."""
