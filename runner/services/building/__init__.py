"""Building documents into an output folder: one, its variants, a whole folder, and again at each save."""
