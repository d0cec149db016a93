"""The blanks of this topic's questions, and the rules by which they follow from one another."""
