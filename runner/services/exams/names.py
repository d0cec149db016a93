"""What lies in an exam's folder beside its record."""

SHEETS = "sheets"
ALL_SHEETS = "sheets.pdf"
BOXES = "boxes.json"
COLLECTED = "collected"
RELEASE = "release"
