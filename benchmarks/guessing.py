"""uv run python -m benchmarks.guessing [VARIANTS]

How often a student who goes by the looks of four options is right, over each topic's example with variants,
and what the wrong options are.
"""

import sys

from tests.helpers import SPECS
from tests.marking.guessers import drawn, printed, shares, success

if __name__ == "__main__":
    variants = range(int(sys.argv[1]) if sys.argv[1:] else 40)
    found = {example.stem: list(drawn(example, variants)) for example in sorted(SPECS.glob("*-variants.yaml"))}
    found["all"] = [question for own in found.values() for question in own]
    figures = {name: success(printed(own)) | shares(own) for name, own in found.items() if own}
    print("| Example | Questions |", " | ".join(figures["all"]), "|")
    for name, own in figures.items():
        print(f"| {name} | {len(found[name])} |", " | ".join(f"{x:.0%}" for x in own.values()), "|")
