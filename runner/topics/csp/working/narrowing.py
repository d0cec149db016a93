"""The write-up of AC-3 and of forward checking."""

from collections.abc import Sequence
from dataclasses import replace

from renderers.document import Block, Figure, Paragraph, Step, Steps, Strong, Table, Text
from renderers.document.phrases import words
from renderers.maths import Token, maths
from renderers.pictures import BoardCell
from runner.exercise.answer import Context
from runner.exercise.prose import counted, joined, lead, line, para, result, say, sentences, series
from runner.exercise.shortening import MOST_EXAMPLES, MOST_ITEMS, MOST_ROWS, first_few, shortened
from runner.topics.csp.algorithms.network import Assignment, Domain
from runner.topics.csp.algorithms.propagation import Propagation, Removal, Revision
from runner.topics.csp.problem import Csp
from runner.topics.csp.problem.boards import Lanes
from runner.topics.csp.problem.notation import Notation
from runner.topics.csp.working import tables


def write_up(problem: Csp, given: Assignment, run: Propagation, method: str, context: Context) -> list[Block]:
    notation = problem.notation
    blocks = tables.unary(notation, run.unary, context)
    if run.wide:
        blocks.append(lead("Where a wider constraint has one unassigned variable, it narrows that one's domain."))
        blocks.append(tables.removal_table(notation, run.wide))
    if run.checks:
        blocks.append(_checks(problem, given, run))
    elif run.revisions:
        blocks += _revisions(problem, run)
    elif not run.failure:
        idle = "No constraint is on exactly two variables, so there is no arc to revise."
        blocks.append(para(idle if method == "ac3" else "No variable is assigned, so there is nothing to check."))
    if not run.failure:
        blocks += _board(problem, given, run.domains)
    return [*blocks, _result(problem, given, run, method)]


def sketch(problem: Csp, given: Assignment, run: Propagation) -> list[Block]:
    if run.failure:
        return [Paragraph(tables.cause(problem.notation, run.failure))]
    lost = [(x, Removal(x, domain, run.domains[x], ()).values) for x, domain in enumerate(problem.network.domains)]
    told = [(x, values) for x, values in lost if values and x not in given]
    losses = first_few(told, lambda loss: _loss(problem.notation, *loss), MOST_EXAMPLES)
    return [Paragraph(sentences(*losses))] if losses else []


def _loss(notation: Notation, variable: int, values: Domain) -> Text:
    return say("{variable} loses {values}.", variable=notation.variable(variable), values=notation.values(values))


def _checks(problem: Csp, given: Assignment, run: Propagation) -> Block:
    """Each assigned variable in turn. Where there is no room for all the domains, the others' are shown."""
    notation = problem.notation
    columns = tables.DomainColumns(problem, problem.network.variables)
    if not columns.variables:
        columns = tables.DomainColumns(problem, [x for x in problem.network.variables if x not in given])
    head = [words("After"), *columns.head()]
    rows: list[list[Text]] = [[words("Start"), *columns.row(run.start, run.start, {})]] if columns.variables else []
    steps: list[Step] = []
    assignment: Assignment = {}
    before = run.start
    for check in run.checks:
        assignment[check.variable] = given[check.variable]
        setting = notation.setting(check.variable, given[check.variable])
        rows.append([setting, *columns.row(before, check.domains, assignment if columns.variables else given)])
        before = check.domains
        if len(steps) < MOST_ROWS:
            removed = [tables.removal_table(notation, check.removals)] if check.removals else []
            opening = "Check forward from {setting}." if removed else "Checking forward from {setting} removes nothing."
            steps.append(Step([para(opening, setting=setting), *removed, Table(head, rows[-2:])]))
    caption = sentences(say("Each assignment removes the values that clash with it."), columns.caption())
    return Steps(None, steps, [Table(head, shortened(rows), caption, "l" + columns.align())], notation=caption)


def _revisions(problem: Csp, run: Propagation) -> list[Block]:
    notation = problem.notation
    arcs = run.queue
    total = run.revisions[-1].number
    listed = series(map(notation.arc, arcs), most=MOST_ITEMS)
    opening = lead("The queue starts with {count}: {arcs}.", count=counted(len(arcs), "arc"), arcs=listed)
    shown = run.revisions
    caption = [say("An arc that has just joined the queue is bold.")]
    if total > MOST_ROWS:
        removing = [each for each in run.revisions[:-1] if each.removal]
        shown = [*removing[: MOST_ROWS - 1], run.revisions[-1]]
        template = "Of the {count} steps, these are the ones that remove values, and the last."
        if len(removing) >= MOST_ROWS or total > len(run.revisions):
            template = "Of the {count} steps, these are the first that remove values, and the last."
        caption.append(say(template, count=f"{total:,}"))
    head = [words("Step"), words("Arc"), words("Removed"), words("Why"), words("Queue afterwards")]
    rows = [_row(notation, each) for each in shown]
    table = Table(head, rows, sentences(*caption), "r")
    domains = tables.DomainColumns(problem, problem.network.variables).caption() if len(shown) == total else ""
    return [opening, Steps(None, _steps(problem, run, shown), [table], notation=sentences(*caption, domains))]


def _row(notation: Notation, revision: Revision) -> list[Text]:
    removed = notation.values(revision.removal.values) if revision.removal else "–"
    why = _why(notation, revision, revision.removal) if revision.removal else ""
    return [str(revision.number), _tight(notation, revision.arc), removed, why, _queue(notation, revision)]


def _why(notation: Notation, revision: Revision, removal: Removal) -> Text:
    if all(each.differs for each in removal.constraints):
        other = notation.variable(revision.arc[1])
        return say("{other} must be {value}", other=other, value=notation.values(revision.against))
    constraints = notation.constraints(removal.constraints)
    choices = notation.member(revision.arc[1], revision.against)
    return say("no {other} gives {constraints}", other=choices, constraints=constraints)


def _queue(notation: Notation, revision: Revision) -> Text:
    """Its front, and the arcs that have just joined it."""
    if revision.removal and not revision.removal.left:
        return say("stop: the domain is empty")
    older = revision.waiting - len(revision.added)
    front = revision.front[: older if older <= 4 else 2]
    added = revision.added[: len(revision.added) if len(revision.added) <= 6 else 3]
    parts: list[Text] = [_tight(notation, arc) for arc in front]
    parts += [say("{count} more", count=older - len(front))] * (older > len(front))
    parts += [Strong(_tight(notation, arc)) for arc in added]
    parts += [Strong(say("{count} more", count=len(revision.added) - len(added)))] * (len(revision.added) > len(added))
    return joined(parts) or words("empty")


def _tight(notation: Notation, arc: tuple[int, int]) -> Text:
    """Without spaces, so that a line does not break within it."""
    return maths("{}{}{}", notation.variable(arc[0]), Token("sign", "→"), notation.variable(arc[1]))


def _steps(problem: Csp, run: Propagation, shown: Sequence[Revision]) -> list[Step]:
    """For a screen. The domains are shown as long as no removal has been left out."""
    notation = problem.notation
    columns = tables.DomainColumns(problem, problem.network.variables)
    whole = len(shown) == shown[-1].number
    domains = list(run.start)
    steps = []
    for revision in shown:
        before = domains.copy()
        x, y = revision.arc
        told = [say("Step {step} takes {arc}.", step=revision.number, arc=notation.arc(revision.arc))]
        if removal := revision.removal:
            domains[x] = removal.left
            template = "{variable} loses {values}, because {why}."
            why = _why(notation, revision, removal)
            told.append(say(template, variable=notation.variable(x), values=notation.values(removal.values), why=why))
        else:
            template = "Each value of {tail} goes with some value of {head}."
            told.append(say(template, tail=notation.variable(x), head=notation.variable(y)))
        table = Table(columns.head(), [columns.row(before, domains, {})], align=columns.align())
        queue = para("Queue: {arcs}.", arcs=_queue(notation, revision)) if domains[x] else para("AC-3 stops.")
        steps.append(Step([Paragraph(sentences(*told)), *[table] * (whole and bool(columns.variables)), queue]))
    return steps


def _board(problem: Csp, given: Assignment, domains: Sequence[Domain]) -> list[Block]:
    alt = line("The board, with the values that are left.")
    if isinstance(problem.board, Lanes):
        picture = replace(problem.board.picture(given, domains), legend=[(BoardCell(look="wall"), words("removed"))])
        return [Figure(picture, say("The domains that are left."), alt)]
    if problem.board and (candidates := problem.board.candidates(problem.clues | given, domains)):
        return [Figure(candidates, say("Each square holds the values that are left in its domain."), alt)]
    return []


def _result(problem: Csp, given: Assignment, run: Propagation, method: str) -> Block:
    notation = problem.notation
    if run.failure:
        template = "{cause} So there is {verdict} with this assignment." if given else "{cause} So there is {verdict}."
        return result(template, cause=tables.cause(notation, run.failure), verdict=Strong(say("no solution")))
    unassigned = [variable for variable in problem.network.variables if variable not in given]
    if not unassigned:
        return result("Every variable is assigned, and no constraint is broken.")
    if method == "ac3" and not problem.network.wide and all(len(domain) == 1 for domain in run.domains):
        solution = notation.assignment({variable: run.domains[variable][0] for variable in unassigned})
        return result("Each domain has one value left, which gives the only solution: {solution}.", solution=solution)
    return result("No domain is emptied: {domains}.", domains=tables.members(notation, run.domains, unassigned))
