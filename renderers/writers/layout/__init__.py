"""Estimates of widths and heights that the writers share."""
