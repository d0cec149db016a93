"""The sheet that is filled in and the practice page, in Chromium."""

import json
import random
import re
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

import runner
from runner.marking.marker import Marker
from tests.helpers import SPECS, documents, tool
from tests.marking.students import Student

PHONE = {"width": 390, "height": 800}
QUIZ = """
title: Quiz
variants: {draw: {low: 1..3}}
problem: {kind: tree, tree: [[4, 7], [<<low>>, 9]]}
questions:
  a: {ask: game_tree, algorithm: minimax, marks: {nodes: 1}, points: 3, note: Only for the teacher.}
  b: {ask: game_tree, algorithm: alphabeta, marks: {pruned: 1}, points: 2}
  c: {ask: choice, prompt: Which are even?, options: [two, three, four], correct: [A, C], points: 2}
  d: {ask: choice, prompt: Is MAX first?, correct: true, points: 1}
  e: {ask: written, prompt: Why?, answer: By convention., points: 2}
"""
ROUTE = """
title: Route
problem:
  kind: graph
  start: S
  goal: G
  edges: [[S, A, 1], [S, B, 1], [A, G, 3], [B, G, 9]]
  heuristic: {S: 2, A: 3, B: 1, G: 0}
questions: {a: {ask: search, algorithm: astar, marks: {expanded: 1, cost: 1}, fill_in: false, points: 2}}
"""


@pytest.fixture
def visit(browser, cli):
    """Opens a page that was written to `out`. It must raise no error, and ask for no other file."""
    contexts = []
    faults = []

    def open_(name, beside=None, **options):
        if not beside:
            contexts.append(browser.new_context(**options))
        page = (beside.context if beside else contexts[-1]).new_page()
        address = Path("out", name).resolve().as_uri()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def run(cli):
    def run(text, *options):
        Path("quiz.yaml").write_text(text, encoding="utf-8")
        outcome = cli("run", "quiz.yaml", "-f", "html", *options)
        assert outcome.status == 0, outcome.err

    return run


def question(page, label):
    return page.get_by_role("group", name=f"Question {label} ")


def nodes(page, label):
    """From the root down."""
    return question(page, label).locator("svg").get_by_role("textbox").all()


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save answers").click()
    download.value.save_as(path := Path("in", download.value.suggested_filename))
    return path


def marks(cli, spec, path, *options):
    outcome = cli("mark", spec, path, "--json", *options)
    assert (outcome.status, outcome.err) == (0, "")
    return json.loads(outcome.out)["students"]


def description(field):
    return field.evaluate("field => document.getElementById(field.getAttribute('aria-describedby')).textContent")


def test_a_sheet_is_filled_in_reloaded_saved_and_marked(run, visit, cli):
    run(QUIZ, "--questions-only", "--variant", "B")
    low = runner.solve(runner.load("quiz.yaml", variant="B")).answers["a"]["nodes"]["/2"]
    page = visit("quiz.questions.html", viewport=PHONE)
    page.get_by_label("Name").focus()
    page.keyboard.type("Ada Byron\ns1001\n")
    for node, value in zip(
        nodes(page, "a"), ["4", "4", str(low["value"] if isinstance(low, dict) else low)], strict=True
    ):
        node.fill(value)
    question(page, "b").locator('[data-node="/2/2"] .cross').click()
    page.get_by_text("two").click()
    page.get_by_role("checkbox").last.press("Space")
    question(page, "d").get_by_role("radio").first.check()
    question(page, "e").get_by_role("textbox").fill("It is\nagreed.")
    page.reload()
    assert page.locator(".cross.crossed").count() == 1
    path = saved(page)
    response = json.loads(path.read_text(encoding="utf-8"))
    assert (path.name, response["variant"], response["details"]) == ("s1001.json", "B", {"Name": "Ada Byron"})
    assert response["answers"]["e.text"] == "It is\nagreed."
    questions = marks(cli, "quiz.yaml", path, "--variants", "A,B")["s1001"]["questions"]
    earned = {label: each["points"] for label, each in questions.items()}
    assert earned == {"a": 3, "b": 2, "c": 2, "d": 1, "e": 0} and questions["e"]["waiting"]


def test_entries_are_kept_apart_by_variant_and_can_be_taken_back(run, visit):
    run(QUIZ, "--questions-only", "--variant", "A")
    page = visit("quiz.questions.html")
    nodes(page, "a")[0].fill("7")
    run(QUIZ, "--questions-only", "--variant", "B")
    page.reload()
    assert nodes(page, "a")[0].input_value() == ""
    run(QUIZ, "--questions-only", "--variant", "A")
    page.reload()
    assert nodes(page, "a")[0].input_value() == "7"
    circle = page.get_by_role("radio").first
    for take_back in (circle.click, lambda: circle.press("Delete")):
        circle.check()
        take_back()
        page.reload()
        assert not circle.is_checked()
    page.get_by_role("button", name="Clear").click()
    page.reload()
    assert nodes(page, "a")[0].input_value() == ""


@pytest.mark.parametrize("asleep", [False, True])
def test_saving_from_one_tab_keeps_what_was_typed_in_another(run, visit, cli, asleep):
    run(QUIZ, "--questions-only")
    first = visit("quiz.questions.html")
    if asleep:
        first.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation())")
        first.reload()
    first.get_by_label("Student ID").fill("s1")
    nodes(first, "a")[0].fill("9")
    early = saved(first).rename("in/early.json")
    second = visit("quiz.questions.html", beside=first)
    nodes(second, "a")[0].fill("4")
    question(second, "b").locator('[data-node="/2/2"] .cross').click()
    question(second, "d").get_by_role("radio").first.check()
    first.wait_for_function("Object.keys(localStorage).some(key => key.includes('d.correct'))")
    if not asleep:
        first.locator(".cross.crossed").wait_for()
    question(first, "e").get_by_role("textbox").fill("Here.")
    answers = json.loads(saved(first).read_text())["answers"]
    assert [answers[name] for name in ("a.nodes./", "d.correct", "e.text")] == ["4", "true", "Here."]
    status, out, err = cli("mark", "quiz.yaml", "in", "--variants", "1", "--json")
    assert status == 0 and err.startswith(str(early))
    assert json.loads(out)["students"]["s1"]["questions"]["b"]["points"] == 2
    Path("quiz.yaml").write_text(QUIZ.replace("1..3", "5..6"))
    assert "has changed since" in cli("mark", "quiz.yaml", "in", "--variants", "1").err


def test_whose_a_response_is(run, visit):
    Path("class.csv").write_text("id,name\ns7,Ada Byron\n")
    run(QUIZ, "--questions-only", "--roster", "class.csv")
    response = json.loads(saved(visit("quiz.variants/s7.questions.html")).read_text())
    assert (response["student"], response["variant"], response["details"]) == ("s7", "s7", {"Name": "Ada Byron"})
    run(f"{ROUTE}student: [Group, Candidate number]", "--questions-only")
    page = visit("quiz.questions.html")
    assert saved(page).name == "response.json" and "without your name" in page.get_by_role("status").inner_text()
    page.get_by_label("Group").fill("Tuesday")
    page.get_by_label("Candidate number").fill(" ../42 ")
    path = saved(page)
    assert path.name == "42.json" and json.loads(path.read_text())["student"] == "../42"


def test_a_browser_that_keeps_nothing_says_so(run, visit):
    run(ROUTE, "--questions-only")
    page = visit("quiz.questions.html")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.get_by_label("Cost", exact=True).fill("4")
    assert "does not keep" in page.get_by_role("status").inner_text()
    assert json.loads(saved(page).read_text())["answers"]["a.cost"] == "4"


def test_a_filled_sheet_prints_as_one_without_scripts(run, visit):
    run(QUIZ, "--questions-only")
    page = visit("quiz.questions.html")
    for field in page.get_by_role("textbox").all():
        field.fill("9")
    page.get_by_role("checkbox").first.check()
    page.locator(".cross").first.click()
    plain = visit("quiz.questions.html", java_script_enabled=False)
    assert plain.locator(".blank:not([data-name=''])").count() == 3 and plain.locator("input, button").count() == 0
    filled, empty = (
        subprocess.check_output([tool("pdftoppm"), "-r", "40", "-gray"], input=each.pdf()) for each in (page, plain)
    )
    assert len(filled) == len(empty) and max(abs(one - other) for one, other in zip(filled, empty, strict=True)) < 64


def test_the_data_of_a_sheet_does_not_depend_on_the_answers():
    scripts = [
        re.findall(r"(?s)<script>.*", documents(text, "html", questions_only=True)["doc.html"].decode())
        for text in (
            QUIZ,
            QUIZ.replace("correct: true", "correct: false").replace("[A, C]", "[B]").replace("By convention", "So"),
        )
    ]
    assert scripts[0] == scripts[1] != []


def test_practice_checks_each_entry_and_carries_a_slip(run, visit):
    run(QUIZ, "--practice", "--variant", "1")
    page = visit("quiz.practice.html", viewport=PHONE)
    root, left, right = nodes(page, "a")
    assert re.fullmatch(r"Node B, MIN.*: 4; .*: 7", left.get_attribute("aria-label"))
    spoken = page.locator("p[role=status]")
    for node, typed in ((left, "4"), (right, "8"), (root, "8")):
        node.fill(typed)
        assert description(node) == ""
        node.press("Enter")
    assert [description(node) for node in (left, right)] == ["Right", "Wrong"] and "follows" in description(root)
    assert question(page, "a").locator("text.verdict").all_text_contents() == ["(✓)", "✓", "✗"]
    assert "follows" in spoken.text_content() and "1.5 of 3 points" in spoken.text_content()
    assert "First mistake: Node C" in page.locator(".outcome").first.inner_text()
    right.fill("eight")
    assert not page.locator(".result").first.is_visible()
    page.get_by_text("Show the working").first.click(delay=50)
    page.locator(".result").first.wait_for()
    page.locator(".outcome", has_text="Cannot be read").wait_for()
    assert page.locator(".total").inner_text() == "1 of 10 points"
    assert "Only for the teacher" not in page.content()


@pytest.mark.parametrize("ending", ["key", "click"])
def test_a_verdict_straight_after_a_click_waits_for_no_timer(ending, run, visit):
    """A browser that is busy, or has just had input, holds timers back."""
    run(ROUTE, "--practice")
    page = visit("quiz.practice.html")
    page.evaluate("() => { window.setTimeout = () => {} }")
    (cost := page.get_by_label("Cost", exact=True)).click()
    page.keyboard.type("4")
    if ending == "key":
        page.keyboard.press("Enter")
    else:
        page.locator("h1").click()
    assert description(cost) == "Right"


def test_practice_names_the_first_wrong_step_and_the_other_algorithm(run, visit):
    run(ROUTE, "--practice")
    page = visit("quiz.practice.html")
    order = page.get_by_label("Order of expansion")
    order.focus()
    page.keyboard.type("s b g\n10\n")
    assert description(order) == "Wrong from step 3. Something is missing"
    assert "Use greedy best-first search." in page.locator(".outcome").inner_text()
    assert page.get_by_role("button", name="Another variant").count() == 0


def test_practice_moves_on_to_another_variant_and_back(run, visit):
    run(QUIZ.replace("1..3", "10..99").replace("title: Quiz", "title: Quiz <<low>>"), "--practice", "--variants", "A,B")
    assert [path.name for path in Path("out").iterdir()] == ["quiz.practice.html"]
    page = visit("quiz.practice.html")
    titles = [runner.load("quiz.yaml", variant=name).title for name in "AB"]
    nodes(page, "a")[1].fill("4")
    page.get_by_role("button", name="Another variant").press("Enter")
    page.reload()
    assert page.locator("h1").inner_text() == titles[1] != titles[0] and nodes(page, "a")[1].input_value() == ""
    assert titles[1].split()[1] in question(page, "a").locator("svg").first.text_content()
    page.get_by_text("Show the working").nth(1).click()
    page.get_by_role("button", name="Next").last.click()
    assert "Step 2" in page.locator(".step:visible").inner_text()
    page.get_by_label("Variant", exact=True).select_option("Variant A")
    assert page.title() == titles[0] and description(nodes(page, "a")[1]) == "Right"


@pytest.mark.slow
@pytest.mark.parametrize(("options", "count"), [([], 5), (["--variant", "A"], 1), (["--variants", "7"], 7)])
def test_how_many_variants_a_practice_page_has(options, count, run):
    run(QUIZ.replace("1..3", "10..99"), "--practice", *options)
    assert Path("out/quiz.practice.html").read_text(encoding="utf-8").count('<div class="fillable">') == count


@pytest.mark.parametrize("options", [["--questions-only"], ["-f", "pdf"], ["--detail", "brief"]])
def test_practice_does_not_go_with(options, cli):
    outcome = cli("run", SPECS / "dice.yaml", "--practice", *options)
    assert outcome.status == 2 and options[0] in outcome.err and not Path("out").exists()


FILL = """entries => {
  for (const [name, typed] of entries) {
    const field = document.querySelector(`[aria-describedby="${CSS.escape(`verdict:${name}`)}"]`);
    if (field.matches(".choice")) document.getElementsByName(name)[typed.length % 2].click();
    else field.value = typed;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}"""
SHOWN = """() => [...document.querySelectorAll("[aria-describedby]")]
  .filter(field => field.checked || !field.matches(".choice"))
  .map(field => [field.getAttribute("aria-describedby").replace("verdict:", ""), field.value, field.dataset.verdict])"""


def test_a_whole_paper_shows_what_mark_gives_and_fits_a_phone(visit, cli):
    paper = SPECS / "midterm.yaml"
    assert cli("run", paper, "--practice", "--variant", "1").status == 0
    page = visit("midterm.practice.html", viewport=PHONE, color_scheme="dark")
    schemes = Marker(runner.load(paper)).schemes.values()
    responses = [Student(scheme, random.Random(1), 0.2, 0.1).response() for scheme in schemes]
    page.evaluate(FILL, [[name, typed[:100]] for response in responses for name, typed in response.items()])
    shown = page.evaluate(SHOWN)
    Path("s.json").write_text(json.dumps({"variant": "1", "answers": {name: typed for name, typed, _ in shown}}))
    script = marks(cli, paper, "s.json")["s"]
    cells = [
        (f"{label}.{name}", cell) for label, each in script["questions"].items() for name, cell in each["cells"].items()
    ]
    assert {(name, cell["verdict"]) for name, cell in cells} <= {(name, verdict) for name, _, verdict in shown}
    total = Fraction(page.locator(".total").inner_text().split()[0])
    assert total > 0 and abs(total - Fraction(script["points"])) <= Fraction(1, 200)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.locator(":is(input, textarea, select):is(:not([aria-label]), [aria-label=''])").count() == 0


@pytest.mark.parametrize(("option", "name"), [("--questions-only", "questions"), ("--practice", "practice")])
def test_users_text_stays_text_in_a_template_of_ones_own(option, name, run, visit):
    text = "</script></template><!--<img src=x onerror=alert(1)>$&{file}WORDS"
    problem = {"kind": "graph", "start": "__proto__", "goal": text, "edges": [["__proto__", text, 1]]}
    asked = {"a": {"ask": "search", "algorithm": "bfs"}}
    spec = {"title": text, "student": [text], "phrases": {"Clear": f"Weg {text[:40]}"}, "problem": problem}
    Path("own.html").write_text("<meta charset=utf-8><style>{{ style }}</style>{{ body }}<script>{{ script }}</script>")
    run(json.dumps(spec | {"questions": asked}), option, "--template", "own.html")
    page = visit(f"quiz.{name}.html")
    path = page.get_by_label("Path", exact=True)
    path.fill(text)
    page.reload()
    assert path.input_value() == text and page.locator("img").count() == 0
    assert page.get_by_role("button", name=f"Weg {text[:40]}").count() == 1


def test_every_word_of_the_practice_script_is_a_listed_phrase(run, visit, cli):
    Path("quiz.yaml").write_text(QUIZ)
    listed = cli("phrases", "quiz.yaml", "--practice").out
    assert "Another variant" in listed and "Show the working" in listed
    run(
        QUIZ + listed.replace(": Another variant", ": Noch eine").replace("  Right: Right", "  Right: Richtig"),
        "--practice",
        "--variants",
        "1,2",
    )
    page = visit("quiz.practice.html")
    page.get_by_role("button", name="Noch eine").click()
    (circle := question(page, "d").get_by_role("radio").first).press("Space")
    assert description(circle) == "Richtig"


def test_practice_pages_have_an_index_of_their_own(cli):
    Path("quiz.yaml").write_text(QUIZ)
    Path("route.yaml").write_text(ROUTE)
    assert cli("run", "quiz.yaml", "route.yaml", "--practice").status == 0
    pages = ["quiz.practice.html", "route.practice.html"]
    assert sorted(path.name for path in Path("out").iterdir()) == ["index.practice.html", *pages]
    assert all(f'href="{page}"' in Path("out/index.practice.html").read_text(encoding="utf-8") for page in pages)


def test_a_wrong_option_costs_its_penalty_and_is_explained(cli, visit):
    cli("run", SPECS / "quick-fire.yaml", "--practice", "--variant", "P", "-o", "out")
    page = visit("quick-fire.practice.html")
    choice = runner.load(SPECS / "quick-fire.yaml", variant="P").parts[0].choice
    wrong, mistake = next(iter(choice.mistakes().items()))
    page.check(f"[name='1.a.option'][value='{wrong}']")
    page.wait_for_function("document.querySelector('.total').textContent.startsWith('−1 of')")
    assert page.locator(".outcome").first.inner_text() == f"−1 of 3 points. {mistake}"
    page.check(f"[name='1.a.option'][value='{choice.right}']")
    page.wait_for_function("document.querySelector('.total').textContent.startsWith('3 of')")
