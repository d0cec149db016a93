"""Sheets, keys, feedback and reports, put together as neutral documents."""
