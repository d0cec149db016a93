"""Whole jobs, such as building a folder or marking a class, for any front end to call."""
