"""One variant's problems in HTML, in pieces from which items are put together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from renderers import document as d
from renderers.document.phrases import using_phrases
from renderers.frozen import frozen
from renderers.lms.markup import QuizWriter
from renderers.pictures import TreeNode
from renderers.render_context import RenderContext
from runner.documents import composing, covers
from runner.documents.statement import Statement, question_name
from runner.exercise.form import Cell, Diagram, Grid, Piece, cells_of
from runner.exercise.numerals import points
from runner.exercise.prose import line, markdown, para, say, sentences
from runner.exports.blanks import QuizBlank, blank, has_pictures, legend
from runner.exports.screen_wording import needs_paper, on_a_screen
from runner.marking.cell_types import Unmarkable, dash_hint, type_of
from runner.marking.scheme import Scheme
from runner.reading.errors import Place
from runner.solutions.solution import SolvedSpec, answers_of, write_ups
from runner.spec.model import Part, Spec

_NODES_IN_A_ROW = 3


class QuizPiece(NamedTuple):
    """A piece of a form."""

    html: str
    keys: list[str]
    """The answer keys that it has blanks for."""


class Wording(NamedTuple):
    """What an item may have to say about a question, in HTML."""

    heading: str
    heading_with_points: str
    continued: str
    dash: str
    in_this_box: str
    in_a_later_box: str
    later_box: str
    working_left_out: str
    answer_left_out: str
    penalty: str
    abstention: str


@frozen
class QuizQuestion:
    label: str
    name: str
    place: Place
    wording: Wording
    asked: str
    with_problem: str
    """The problem, the heading and the question, for an item that can refer to no other."""
    pieces: Sequence[QuizPiece]
    blanks: Mapping[str, QuizBlank]
    points: Fraction
    worth: Mapping[str, Fraction]
    """The points of each answer key."""
    unmarkable: Mapping[str, str]
    """For each answer key that no quiz can mark, the reason."""
    is_prose: bool
    penalty: Fraction
    working: str
    """The worked answer. It is feedback that students read, so it has no `note`."""
    result: str
    """Its results alone."""


@frozen
class QuizProblem:
    number: int | None
    name: str
    opening: str
    questions: Sequence[QuizQuestion]


@frozen
class QuizVariant:
    name: str
    title: str
    instructions: str
    problems: Sequence[QuizProblem]
    pictures: Mapping[str, bytes]


def variant_part(spec: Spec, solution: SolvedSpec, rendering: RenderContext) -> QuizVariant:
    writer = QuizWriter(rendering, spec.language)
    answers = answers_of(solution)
    workings = write_ups(solution)
    problems = []
    for statement in composing.statements(spec):
        section = statement.section
        names: dict[Cell, str] = {}
        phrases = spec.phrases(section)
        with section.naming_variant():
            questions = [
                _question(Scheme(part, answers[part.label]), statement, phrases, workings[part.label], names, writer)
                for part in section.parts
            ]
        problems.append(QuizProblem(statement.number, _name(statement), writer.html(_opening(statement)), questions))
    with using_phrases(spec.phrases()):
        given = spec.keys.instructions
        instructions = writer.html([markdown(given, bool(spec.keys.maths))] if given else [])
    return QuizVariant(spec.variant or "", str(spec.title), instructions, problems, writer.pictures)


def _name(statement: Statement) -> str:
    title = str(statement.section.keys.title)
    return line("Problem {number}: {title}", number=statement.number, title=title) if statement.number else title


def _opening(statement: Statement) -> list[d.Block]:
    blocks = statement.problem()
    return blocks and [d.Heading(_name(statement)), *blocks]


def _question(
    scheme: Scheme,
    statement: Statement,
    phrases: Mapping[str, str],
    working: Sequence[d.Block],
    names: dict[Cell, str],
    writer: QuizWriter,
) -> QuizQuestion:
    """`names` gathers those of the problem's gaps. A student can find them in the page, so they are only numbers."""
    part = scheme.part
    form = on_a_screen(part.form, phrases)
    marked = {cell: names.setdefault(cell, f"gap{len(names) + 1}") for cell in form.marked()}
    columns = {cell: _columns(piece) for piece in form.pieces for cell in cells_of(piece)}
    blanks = {}
    unmarkable: dict[str, str] = {}
    for slot in scheme.marked():
        follows = bool(part.question.follow_through) and scheme.may_follow(slot.cell.path)
        try:
            blanks[marked[slot.cell]] = blank(slot, columns[slot.cell], follows, writer)
        except Unmarkable as reason:
            unmarkable.setdefault(slot.cell.key, str(reason))
    worth: dict[str, Fraction] = {}
    for cell, share in form.shares().items():
        worth[cell.key] = worth.get(cell.key, 0) + share * part.out_of
    wording = _wording(part, writer)
    alone = Statement(replace(statement.section, parts=[part]), statement.number)
    on_paper = [para("Do any rough work on paper. It is not handed in.")] * needs_paper(form)
    return QuizQuestion(
        label=part.label,
        name=question_name(part.own_label),
        place=part.place,
        wording=wording,
        asked=writer.html([*statement.asked(part), *on_paper]),
        with_problem=writer.html(_opening(alone)) + wording.heading + writer.html([*alone.asked(part), *on_paper]),
        pieces=[
            QuizPiece(writer.html(_blocks(piece, marked)), [cell.key for cell in cells_of(piece) if cell in marked])
            for piece in form.pieces
            if not isinstance(piece, Diagram) or marked.keys() & piece.cells() or not statement.section.keys.describe
        ],
        blanks=blanks,
        points=Fraction(part.out_of),
        worth=worth,
        unmarkable=unmarkable,
        is_prose=all(type_of(cell).is_prose for cell in marked),
        penalty=Fraction(part.question.penalty),
        working=writer.html(working),
        result=writer.html(composing.results(working)),
    )


def _columns(piece: Piece) -> int:
    """How many blanks stand side by side, or 0 outside a table."""
    if isinstance(piece, Grid):
        return max((sum(isinstance(entry, Cell) for entry in row) for row in piece.rows), default=0)
    return _NODES_IN_A_ROW if isinstance(piece, Diagram) else 0


def _wording(part: Part, writer: QuizWriter) -> Wording:
    name = question_name(part.own_label)
    later = para("Answer this question of the problem above, apart from any blanks that it has there.")
    return Wording(
        heading=writer.html([d.Heading(name, 2)]),
        heading_with_points=writer.html([d.Heading(f"{name} ({points(part.out_of)})", 2)]),
        continued=writer.html([d.Heading(line("{question}, continued", question=name), 2)]),
        dash=writer.text(dash_hint()),
        in_this_box=writer.html([para("Write your answer in the box below.")]),
        in_a_later_box=writer.html([para("Write this in the box “{question}” after this problem.", question=name)]),
        later_box=writer.html([d.Heading(name, 2), later]),
        working_left_out=writer.html([para("The working is too long to be shown here.")]),
        answer_left_out=writer.html([para("The answers are too long to be shown here.")]),
        penalty=writer.html([d.Paragraph(covers.penalty_rule(part))]) if part.question.penalty else "",
        abstention=writer.text(say("No answer")) if part.question.penalty else "",
    )


def _blocks(piece: Piece, marked: Mapping[Cell, str]) -> list[d.Block]:
    def entry(cell: Cell) -> d.Text:
        return d.Blank(marked[cell], "") if cell in marked else ""

    if isinstance(piece, Diagram):
        return _diagram(piece, marked)
    if isinstance(piece, Grid):
        rows = [[entry(each) if isinstance(each, Cell) else each for each in row] for row in piece.rows]
        caption = piece.caption
        if not any(cell in marked for cell in piece.cells()):
            caption = sentences(say("Copy this table for your working. It earns no marks."), caption)
        return [d.Table(piece.head, rows, caption, style="form")]
    if type_of(piece).is_prose:
        return [d.Paragraph(d.Strong(piece.label))] if len(marked) > 1 else []
    return [*(legend(piece) if has_pictures(piece) else []), d.Paragraph([d.Strong(piece.label), " ", entry(piece)])]


def _diagram(diagram: Diagram, marked: Mapping[Cell, str]) -> list[d.Block]:
    """A picture holds no blank, so each node gets a label, and its blank stands in a table."""
    numbers = count(1)
    asked = [node for node in diagram.tree.root.walk() if diagram.blanks.get(node.key) in marked]
    labels = {node.key: node.name or f"#{next(numbers)}" for node in asked}

    def labelled(node: TreeNode) -> TreeNode:
        return replace(node, name=labels.get(node.key, node.name), children=[*map(labelled, node.children)])

    figure = d.Figure(replace(diagram.tree, root=labelled(diagram.tree.root)), diagram.caption, diagram.alt)
    if not labels:
        return [replace(figure, caption="")]
    entries: list[d.Text] = []
    for key, label in labels.items():
        entries += [d.Strong(label), d.Blank(marked[diagram.blanks[key]], "")]
    width = 2 * min(_NODES_IN_A_ROW, len(labels))
    rows = [entries[start : start + width] for start in range(0, len(entries), width)]
    return [figure, d.Table([], rows, say("Type what belongs in each node beside its label."), style="form")]
