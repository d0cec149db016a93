"""The write-ups, made from the algorithms' traces."""
