"""A quiz with most kinds of blank, and ways to write on its first page and read it. Only `c` is on its second."""

from functools import cache

from PIL import Image

import runner
from runner.marking.marker import Marker
from runner.scanning import demo_ink
from runner.scanning.pages import IssuedPages, read_page
from runner.services.reading_scripts import decide
from runner.services.scannable import print_copy

QUIZ = """
title: Quiz
problem: {kind: graph, edges: [[S, A, 14], [A, G, 23]], start: S, goal: G}
questions:
  a: {ask: search, algorithm: ucs, marks: {path: 1, cost: 1}, rows: 1, lines: 1}
  b: {ask: choice, prompt: Which is prime?, options: [Four, Five, Six], correct: B}
  c: {ask: written, prompt: Why?, answer: It has two divisors., lines: 1}
"""
RIGHT = {"a.path": "S, A, G", "a.cost": "37", "b.correct": "B"}


@cache
def printed(text=QUIZ):
    marker = Marker(runner.loads(text))
    return print_copy(marker.spec, "QUIZ", 1, marker=marker), marker


def box_of(blank, option=None, text=QUIZ):
    return next(box for box in printed(text)[0].boxes if (box.blank, box.option) == (blank, option))


def filled(answers=RIGHT, grey=40, text=QUIZ):
    copy, _ = printed(text)
    pages = demo_ink.blank_pages(copy.pdf)
    demo_ink.Pen(1, grey).fill(pages, copy.boxes, answers)
    return pages[0]


def read_file(path, number=1, text=QUIZ):
    copy, _ = printed(text)
    return read_page(path, number, lambda code: IssuedPages(copy.pdf, copy.boxes) if code.exam == "QUIZ" else None)


def read(page, folder, text=QUIZ):
    Image.fromarray(page).save(path := folder / "page.tif")
    return read_file(path, text=text)


def decided(scanned, text=QUIZ):
    copy, marker = printed(text)
    assert not scanned.held
    return decide(marker, copy.boxes, {1: scanned.readings})


def settled(scanned):
    return {blank: decision.entry for blank, decision in decided(scanned).items() if decision.settled}
