"""Reading and checking what a spec types for this topic."""
