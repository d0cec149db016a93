"""The variants of one document's practice page, less the questions that would give away the default exam."""

from collections.abc import Sequence
from dataclasses import replace

from runner.documents.practice import choosing
from runner.reading.errors import Place, SpecError, gathered_warnings
from runner.services.building.document import Job
from runner.services.copies import Copy
from runner.services.reporting import Reporter
from runner.spec.model import Spec


def practice_copies(job: Job, wanted: int | Sequence[str], reporter: Reporter) -> list[Copy]:
    """`wanted` is how many variants to sample, or their names."""

    def load(variant: str) -> Spec:
        return replace(job, copy=Copy(variant)).spec()

    with gathered_warnings():  # they are reported when the page is built
        choice = choosing.drawn(load, wanted) if isinstance(wanted, int) else choosing.named(load, wanted)
    source = job.specs[0]
    if not choice:
        advice = "widen the draws, or give --variant 1 to publish that one with its answers"
        raise SpecError(Place(str(source)), f"every question would be that of variant 1, the default exam; {advice}")
    left_out = sorted({label for labels in choice.values() for label in labels})
    if not isinstance(wanted, int):
        left_out += [f"variant {name}" for name in wanted if name not in choice]
    if left_out:
        reporter.say(f"{source}: left out where the same as in variant 1, the default exam: {', '.join(left_out)}")
    return [Copy(name, left_out=labels) for name, labels in choice.items()]
