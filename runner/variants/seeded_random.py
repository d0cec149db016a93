"""The random numbers of variants, from SHA-256. The method is published, so it can never change."""

import hashlib
import json

from renderers.frozen import frozen

MOST_CHOICES = 10**30
"""So far below 2²⁵⁶ that every choice is as likely as any other."""


@frozen
class SeededRandom:
    """The random choices of one try at one variant. Each depends only on these fields and the draw's name."""

    seed: str
    variant: str
    try_number: int

    def pick(self, draw: str, choices: int) -> int:
        """One of 0 to `choices` − 1, for the draw with this name or place."""
        return self._number(draw, 0) % choices

    def order(self, draw: str, items: int) -> list[int]:
        return sorted(range(items), key=lambda item: self._number(draw, item))

    def _number(self, draw: str, item: int) -> int:
        text = json.dumps([self.seed, self.variant, self.try_number, draw, item], separators=(",", ":"))
        return int.from_bytes(hashlib.sha256(text.encode("ascii")).digest())
