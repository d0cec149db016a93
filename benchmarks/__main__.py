"""uv run --group peers python -m benchmarks [PART...]

A part is a file in `parts/`, whose `measure(folder)` prints rows of a table.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = sorted(path.stem for path in (Path(__file__).parent / "parts").glob("*.py"))

if __name__ == "__main__":
    print("| Work | workings | The other | Ratio |\n| --- | --- | --- | --- |")
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as temporary:
            import_module(f"benchmarks.parts.{part}").measure(Path(temporary))
