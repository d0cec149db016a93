"""Quizzes for Moodle and Canvas: a neutral quiz, the HTML that both can show, and a writer for each."""
