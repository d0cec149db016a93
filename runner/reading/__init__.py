"""Reading a user's files: YAML with positions, models of keys, numbers as typed, and errors."""
