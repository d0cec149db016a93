"""Start-up, and a rebuild under watch."""

import io
import shutil
from contextlib import redirect_stdout
from pathlib import Path

from benchmarks.work import compared, in_turns, python, timed
from runner.cli.terminal import terminal
from runner.services.building.site import Site
from runner.services.building.watching import Watcher
from runner.services.publishing import Edition
from tests.helpers import SPECS

BASELINE = "import pydantic, yaml, jinja2, graphviz\nclass Model(pydantic.BaseModel):\n    x: int"


def measure(folder):
    spec = Path(shutil.copy(SPECS / "pacman.yaml", folder))

    def edit():
        spec.write_bytes(spec.read_bytes().replace(b"\ntitle: ", b"\ntitle: A"))

    def rerun():
        edit()
        python("-m", "runner", "run", spec, "-o", folder)

    ours, baseline = in_turns(rerun, lambda: python("-c", BASELINE), 30)
    compared("The whole `run` of Pacman, against importing the libraries", ours, baseline)
    watcher = Watcher(Site(folder, Edition(["md", "html"]), reporter=terminal), [spec])

    def rebuild():
        edit()
        with redirect_stdout(io.StringIO()) as said:
            watcher.rebuild()
        assert "wrote" in said.getvalue()

    compared("One rebuild under `--watch`, against the same", timed(rebuild, 15)[0], baseline)
