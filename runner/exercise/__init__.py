"""What every topic implements: its kinds, questions, answers and forms, and the words to tell them in."""
