"""The working of policy iteration."""

from collections.abc import Sequence

from renderers.document import Block, Figure, Paragraph, Result, Step, Steps, Strong, Table, Text
from renderers.maths import Math, linear, maths
from renderers.pictures.worlds import Panel, WorldCell, Worlds
from runner.exercise.prose import counted, line, para, say, sentences, series
from runner.exercise.shortening import shortened
from runner.topics.mdp.algorithms.evaluation import Evaluation
from runner.topics.mdp.algorithms.process import UNIFORM
from runner.topics.mdp.problem import taking
from runner.topics.mdp.problem.world import MOVES, World
from runner.topics.mdp.working import results, showing, systems
from runner.topics.mdp.working.backup_format import BackupFormat

_MOST_STEPS = 12
_MOST_PRINTED = 4
_MOST_PANELS = 6
_MOST_ROWS = 16


def value_symbol(k: int) -> Math:
    return maths("V^{π_{}}", k)


def of_policy_iteration(backup_format: BackupFormat, trace: Sequence[Evaluation], stuck: str | None) -> list[Block]:
    world = backup_format.problem.map_within(*showing.WITH_ARROWS_TOO)
    stepped = range(1, min(len(trace), _MOST_STEPS) + 1)
    worked = [[*_evaluation(backup_format, trace, k), *_improvement(backup_format, trace, k)] for k in stepped]
    steps = [Step(worked[k - 1], frame=_picture(backup_format, world, trace, [k]) if world else None) for k in stepped]
    printed = [block for blocks in worked[:_MOST_PRINTED] for block in blocks]
    figure = _figure(backup_format, world, trace) if world else None
    blocks: list[Block] = [Steps(figure, steps, printed, frame_caption=say("The policy as arrows, with its values."))]
    if len(trace) > _MOST_PRINTED:
        blocks.append(para("It goes on in this way until {policy}, which is stable.", policy=maths("π_{}", len(trace))))
    return [*blocks, _result(backup_format, trace, stuck)]


def _changed(trace: Sequence[Evaluation], k: int) -> list[str]:
    """The states in which policy k differs from the one before it."""
    if not 1 < k <= len(trace):
        return []
    return [state for state, action in trace[k - 1].policy.items() if action != trace[k - 2].policy[state]]


def _evaluation(backup_format: BackupFormat, trace: Sequence[Evaluation], k: int) -> list[Block]:
    title = Strong(say("Evaluate {policy}.", policy=maths("π_{}", k)))
    if k > 1 and backup_format.problem.world and len(trace[k - 1].equations) > _MOST_ROWS // 2:
        return [Paragraph(sentences(title, say("Its equations are set up and solved in the same way.")))]
    return [Paragraph(title, lead=True), *systems.solved(backup_format, trace[k - 1], value_symbol(k))]


def _improvement(backup_format: BackupFormat, trace: Sequence[Evaluation], k: int) -> list[Block]:
    problem = backup_format.problem
    values = trace[k - 1].values
    changed = _changed(trace, k + 1)
    states = changed if problem.world else problem.choosing
    title = Strong(say("Improve {policy}.", policy=maths("π_{}", k)))
    if changed:
        template = "So {policy} takes {actions}, and is otherwise the same."
        verdict = say(template, policy=maths("π_{}", k + 1), actions=_new_actions(trace, k + 1))
    else:
        verdict = say("No state has a better action than its own, so {policy} is stable.", policy=maths("π_{}", k))
    if not states:
        return [Paragraph(sentences(title, verdict))]
    budget = backup_format.budget
    backups = (backup_format.backup(state, values, problem.process.q_values(state, values, budget)) for state in states)
    if problem.world:
        opening = say("Looking one step ahead to {values} finds a better move in these cells:", values=value_symbol(k))
    else:
        opening = say("Look one step ahead to {values}. The best actions are in bold.", values=value_symbol(k))
    table = backup_format.table(backups, len(states), _MOST_ROWS // (2 if problem.world else 1), None)
    return [Paragraph(sentences(title, opening), lead=True), *table, Paragraph(verdict)]


def _picture(backup_format: BackupFormat, world: World, trace: Sequence[Evaluation], shown: Sequence[int]) -> Worlds:
    def panel(k: int) -> Panel:
        arrows = {state: list(MOVES) if way == UNIFORM else [way] for state, way in trace[k - 1].policy.items()}
        title = linear(maths("π_{}", k))
        return showing.value_panel(backup_format, world, trace[k - 1].values, title, arrows, _changed(trace, k))

    longest = max((backup_format.numerals.text(value) for each in trace for value in each.values.values()), key=len)
    return world.picture([*map(panel, shown)], [(WorldCell(shaded=True), line("a new action"))], longest)


def _figure(backup_format: BackupFormat, world: World, trace: Sequence[Evaluation]) -> Figure:
    shown = [*range(1, min(len(trace), _MOST_PANELS if world.fits(6, 6) else 2)), len(trace)]
    caption = say("Each policy as arrows, with its values.")
    if len(shown) < len(trace):
        caption = say("The policies at first and at last, as arrows, with their values.")
    alt = line(
        "The values of the stable policy: {values}", values=showing.alt_text(backup_format.numerals, trace[-1].values)
    )
    return Figure(_picture(backup_format, world, trace, shown), caption, alt)


def _result(backup_format: BackupFormat, trace: Sequence[Evaluation], stuck: str | None) -> Result:
    stable = trace[-1]
    policy = maths("π_{}", len(trace))
    changes = counted(len(trace) - 1, "improvement")
    if stuck:
        template = "After {changes}, {policy} is stable. It is not optimal, since {state} does better never to end."
        opening = say(template, changes=changes, policy=policy, state=stuck)
    elif len(trace) == 1:
        opening = say("{policy} is stable already, and so it is optimal.", policy=policy)
    else:
        opening = say("After {changes}, {policy} is stable, and so it is optimal.", changes=changes, policy=policy)
    actions = {state: [action] for state, action in stable.policy.items()}
    result = results.outcome(backup_format, opening, [(value_symbol(len(trace)), stable.values)], actions)
    if len(trace) == 1:
        return result
    rows: list[list[Text]] = [[maths("π_{}", k), _new_actions(trace, k)] for k in range(2, len(trace) + 1)]
    return Result([*result.blocks, Table([say("Policy"), say("Changes")], shortened(rows, _MOST_ROWS))])


def _new_actions(trace: Sequence[Evaluation], k: int) -> Text:
    return series((taking([trace[k - 1].policy[state]], state) for state in _changed(trace, k)), most=12)
