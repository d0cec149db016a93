"""Documents as neutral blocks, and the writers that turn them into files. Internal: see `runner`."""

from pathlib import Path

TEMPLATES = Path(__file__).parent / "templates"
