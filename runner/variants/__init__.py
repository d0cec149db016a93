"""Variants: a spec with `<<...>>` in it, filled in differently for each name."""
