"""Decision trees, and learning from a table."""

from runner.exercise.dialogue import Dialogue
from runner.exercise.topic import Topic

TOPIC = Topic(
    __name__,
    "Decision trees and learning",
    "learning problem",
    Dialogue(
        "consult",
        "dialogue:Consultation",
        "Consult the tree",
        "Run this cell and answer its questions.",
        suits=lambda problem: problem.has_tree,
    ),
)
