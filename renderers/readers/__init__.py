"""A user's own Markdown, formulas and images, read into the neutral document."""
