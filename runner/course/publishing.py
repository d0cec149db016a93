"""From specs to the bytes of their documents. Nothing here touches the disk."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from renderers.document import Document
from renderers.press import Press, Style
from runner.course import composing, stored
from runner.course.loading import Spec
from runner.course.solution import Solution, answers_of, write_ups


@dataclass(frozen=True)
class Edition:
    """Which documents to make, and how."""

    formats: Sequence[str]
    questions_only: bool = False
    theory: bool = True
    style: Style = field(default_factory=Style)
    detail: str | None = None

    @property
    def suffix(self) -> str:
        """Ends a sheet's name, so that it never takes the place of the key."""
        return ".questions" if self.questions_only else ""


def publish(
    problems: Sequence[tuple[Spec, Solution | None]], edition: Edition, press: Press, title: str | None = None
) -> dict[str, bytes | Path]:
    """The files by name: their content, or a file to copy. With a title, the problems are joined under it."""
    files: dict[str, bytes | Path] = {}
    if "json" in edition.formats:
        answers = {
            f"{number}.{label}" if title else label: answer
            for number, (_, solution) in enumerate(problems, 1)
            for label, answer in (solution.answers if solution else {}).items()
        }
        files[f"{press.stem}.json"] = stored.dump(title or problems[0][0].title, answers)
    if not (formats := [name for name in edition.formats if name != "json"]):
        return files
    documents = []
    for number, (spec, solution) in enumerate(problems, 1):
        data = f"{press.folder}/data-{number}"
        documents.append(_document(spec, solution, edition, data))
        if solution and "ipynb" in formats:
            files |= {f"{data}/{file.name}": file.path() for file in spec.files()}
    document, specs = documents[0], [spec for spec, _ in problems]
    if title:
        subtitle = composing.subtitle("Questions" if edition.questions_only else "Worked answers", specs)
        document = composing.assignment(
            title, subtitle, [(d, composing.points([s])) for d, s in zip(documents, specs, strict=True)]
        )
    files |= {f"{press.stem}.{name}": press.write(document, name) for name in formats}
    return files | {f"{press.folder}/{name}": content for name, content in press.attached.items()}


def _document(spec: Spec, solution: Solution | None, edition: Edition, data: str) -> Document:
    if not solution:
        return composing.question_sheet(spec)
    cells = (
        composing.notebook_cells(spec, write_ups(solution), data, edition.theory) if "ipynb" in edition.formats else ()
    )
    key = composing.answer_key(spec, answers_of(solution), lambda: write_ups(solution), edition.detail)
    return replace(key, cells=cells)
