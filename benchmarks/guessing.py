"""uv run python -m benchmarks.guessing [VARIANTS]

How often a student who goes by the looks of four options is right, over each topic's example with variants.
"""

import sys

from tests.helpers import SPECS
from tests.marking.guessers import choices, success

if __name__ == "__main__":
    variants = range(int(sys.argv[1]) if sys.argv[1:] else 40)
    found = {example.stem: list(choices(example, variants)) for example in sorted(SPECS.glob("*-variants.yaml"))}
    found["all"] = [question for own in found.values() for question in own]
    print("| Example | Questions |", " | ".join(success(found["all"])), "|")
    for name, questions in found.items():
        if questions:
            print(f"| {name} | {len(questions)} |", " | ".join(f"{x:.0%}" for x in success(questions).values()), "|")
