"""Quizzes for Moodle and Canvas, drawn from the forms."""
