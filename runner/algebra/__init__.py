"""Formulas such as `MN·2^(MN+2)`: how they are read, worked out, compared and printed.

The practice page has a twin of all but the printing, in renderers/templates/screens/marking/algebra.
"""
