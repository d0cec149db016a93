"""From scans and boxes to straight pages, crops and readings. It knows no record, no marker and no spec.

Only `boxes`, `marks` and `readings` can be imported without the extra `scan`.
"""
