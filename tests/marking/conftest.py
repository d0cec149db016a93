import json
from functools import cache

import pytest

from renderers.writers.html import screens
from runner.documents.practice.schemes import exported
from runner.marking.mix_ups import MixUps
from runner.marking.verdicts import mark

MARK = """text => {
  const [schemes, answers] = JSON.parse(text);
  const markings = [];
  for (const data of schemes) markings.push(new Marking(new Scheme(data), name => answers[name] ?? "", [...markings]));
  return markings.flatMap(each => each.cells).map(each => [each.slot.cell.name, each.verdict, `${each.credit}`]);
}"""


@pytest.fixture(scope="module")
def judge(browser):
    """Gives the verdict of each entry, by its name, and holds the page's marker to the same."""
    page = browser.new_page()
    page.add_script_tag(content=f'"use strict";\n{screens.code(screens.MARKER)}\nwindow.mark = {MARK}')
    for_the_page = cache(lambda scheme: exported(scheme, MixUps(scheme.part)))

    def verdicts(schemes, entries):
        """A float is written to three digits."""
        answers = {name: f"{value:.3g}" if isinstance(value, float) else str(value) for name, value in entries.items()}
        markings = {}
        for label, scheme in schemes.items():
            markings[label] = mark(scheme, lambda cell, label=label: answers.get(f"{label}.{cell.name}", ""), markings)
        cells = [
            [f"{label}.{each.slot.cell.name}", str(each.verdict), str(each.credit)]
            for label, marking in markings.items()
            for each in marking.cells.values()
        ]
        data = [*map(for_the_page, schemes.values())]
        assert page.evaluate("mark", json.dumps([data, answers])) == cells
        found = {name: verdict for name, verdict, _ in cells}
        return {name: found[name] for name in entries}

    return verdicts
