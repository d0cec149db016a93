"""What the first release promised. It may be added to, but nothing here may go or change.

`released/` has that release's examples, and the SHA-256 of the solution that it gave for each.
"""

import hashlib
import inspect
import re
import subprocess
from pathlib import Path

import pytest

import runner
from runner.cli import _parser
from tests.helpers import tool

RELEASED = Path(__file__).parent / "released"
DIGESTS = dict(line.split()[::-1] for line in (RELEASED / "solutions.sha256").read_text().splitlines())

SIGNATURES = {
    "load": lambda path: None,
    "loads": lambda text, folder=".": None,
    "solve": lambda spec: None,
    "play": lambda spec, *, depth=None, seed=None: None,
    "consult": lambda spec: None,
}

COMMAND_LINES = [
    "run a b -o d -f md,html,pdf,docx,ipynb,json --watch --open --questions-only --join T --paper letter --no-theory",
    "run a --output d --formats all --paper a4 --css c --template t",
    "solve a --json",
    "check a b --accept",
    "diff a b --markdown",
    "play a --players human,computer --names A,B --depth 2 --seed 1 --save f",
    "consult a",
    "new",
    "new nim f",
    "schema",
]


def assert_extends(function, released):
    """It has the released parameters, and any further ones are optional."""
    now, then = inspect.signature(function).parameters, inspect.signature(released).parameters
    shapes = [(each.name, each.kind, each.default) for each in now.values() if each.name in then]
    assert shapes == [(each.name, each.kind, each.default) for each in then.values()]
    positional = [name for name, each in then.items() if each.kind is each.POSITIONAL_OR_KEYWORD]
    assert list(now)[: len(positional)] == positional
    assert all(each.default is not each.empty for name, each in now.items() if name not in then)


def test_the_exported_names():
    assert {*SIGNATURES, "Spec", "Solution", "SpecError", "LimitError"} <= set(runner.__all__)
    for name, released in SIGNATURES.items():
        assert_extends(getattr(runner, name), released)
    assert_extends(runner.Solution.show, lambda self, label, working=True: None)
    assert issubclass(runner.LimitError, runner.SpecError)


def test_what_a_spec_and_its_solution_offer():
    spec = runner.load(RELEASED / "dice.yaml")
    solution = runner.solve(spec)
    assert isinstance(spec, runner.Spec) and isinstance(solution, runner.Solution)
    assert spec.title == solution.title == "Two dice" and solution.answers["a"]["p"]["S"] == "1/6"
    assert len(solution._repr_html_()) > len(solution.show("a", working=False)._repr_html_()) > 0


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_the_commands_and_flags(line):
    assert _parser(line.split()).parse_args(line.split()).main


def test_the_version_flag(cli):
    status, out, _ = cli("--version")
    assert status == 0 and out.startswith("workings ")


@pytest.mark.parametrize("solution", DIGESTS)
def test_the_bytes_of_a_solution(solution, cli):
    name = solution.removesuffix(".solution.json")
    status, out, _ = cli("solve", RELEASED / f"{name}.yaml", "--json")
    assert status == 0 and hashlib.sha256(out.encode()).hexdigest() == DIGESTS[solution]
    Path(solution).write_bytes(out.encode())
    Path(f"{name}.yaml").write_bytes((RELEASED / f"{name}.yaml").read_bytes())
    if name in ("dice", "raisins", "nim"):  # one that has no grounds still passes, where answers now have them
        assert cli("check", ".").status == 0


def test_the_released_examples_can_still_be_started_from(cli):
    listed = {line.split()[0] for line in cli("new").out.splitlines() if line}
    assert {path.stem for path in RELEASED.glob("*.yaml")} <= listed


def test_the_names_of_the_output_files(cli):
    specs = [RELEASED / "raisins.yaml", RELEASED / "dice.yaml"]
    cli("run", specs[0], "-f", "all")
    cli("run", *specs)
    cli("run", *specs, "--questions-only")
    cli("run", *specs, "--join", "Exam 2", "-f", "md,json")
    expected = {f"raisins.{ending}" for ending in ("md", "html", "pdf", "docx", "ipynb", "json")}
    expected |= {f"raisins_files/{name}" for name in ("figure-1.svg", "figure-1.dot", "raisins.pl")}
    expected |= {"dice.md", "dice.html", "index.html", "dice.questions.md", "dice.questions.html"}
    expected |= {"index.questions.html", "exam-2.md", "exam-2.json"}
    assert expected <= {path.relative_to("out").as_posix() for path in Path("out").rglob("*")}
    assert '"2.a"' in Path("out/exam-2.json").read_text(encoding="utf-8")


def page_from(template, cli, spec="dice"):
    Path("own.html").write_text(template)
    assert cli("run", RELEASED / f"{spec}.yaml", "-f", "html", "--template", "own.html").status == 0
    return Path(f"out/{spec}.html").read_text(encoding="utf-8")


def test_the_variables_of_a_template(cli):
    links = "{% for anchor, heading in contents %}{{ anchor }} {% endfor %}"
    template = "@@".join(["{{ title }}", "{{ subtitle }}", links, "{{ body }}", "{{ style }}", "{{ script }}"])
    title, subtitle, anchors, body, style, script = page_from(template, cli, "route").split("@@")
    assert title == "From the harbour to the summit" and subtitle and ".workings" in style and "document" in script
    assert anchors.split() and all(f'id="{anchor}"' in body for anchor in anchors.split())


def test_the_blocks_of_the_template(cli):
    names = ["head", "header", "main", "footer"]
    blocks = "".join(f"{{% block {name} %}}@{name}@{{% endblock %}}" for name in names)
    assert re.findall(r"@(\w+)@", page_from('{% extends "workings.html" %}' + blocks, cli)) == names


def test_the_css_variables(cli):
    page = page_from('{% extends "workings.html" %}', cli)
    assert re.search(r'<body[^>]* class="[^"]*\bworkings\b', page)
    for name in ("accent", "ink", "muted", "paper", "rule", "shade", "tint"):
        assert f"--{name}:" in page and f"var(--{name})" in page


@pytest.mark.parametrize(
    ("goal", "typed"), [("classify(400, 900, 0.5, 1, 0.5, Class), write(Class), halt", ""), ("main", "400\n900\n")]
)
def test_the_predicates_of_a_prolog_program(goal, typed, cli):
    cli("run", RELEASED / "raisins.yaml", "-f", "md")
    command = [tool("swipl"), "-g", goal, "out/raisins_files/raisins.pl"]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == 0 and "Kecimen" in done.stdout and "Besni" not in done.stdout
