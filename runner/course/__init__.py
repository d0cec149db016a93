"""Whole documents: loading, solving, composing, storing and comparing."""
