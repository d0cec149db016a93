"""From a YAML file to one variant of the spec or paper in it."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from runner.reading.ambiguity import (
    Ambiguity,
    collected_ambiguities,
    refusing_ambiguities,
    report_again,
    taking_as_meant,
)
from runner.reading.errors import Faults, Place, SpecError, quoted, suggest
from runner.reading.nodes import Items, Node, Pairs, Scalar, scalars
from runner.reading.numbers import number_or_word
from runner.reading.parsing import parse, read_text
from runner.spec import texts
from runner.spec.keys import FIRST_VARIANT, FORMAT, DocumentKeys, Included, PaperKeys, is_inline_spec
from runner.spec.model import Drawn, Section, Spec, numbered
from runner.spec.sections import read_spec


def load(path: str | os.PathLike[str], *, variant: str = FIRST_VARIANT) -> Spec:
    """Reads and checks a spec or a paper. Raises `SpecError`, with every mistake that it found."""
    return _read(parse(read_text(Path(path)), str(path), Path(path).parent), str(variant))


def loads(text: str, folder: str | os.PathLike[str] = ".", *, variant: str = FIRST_VARIANT) -> Spec:
    """Like `load`, from the YAML itself. A file that the spec names is looked for in `folder`."""
    return _read(parse(text, "<spec>", Path(folder)), str(variant))


def joined(title: str, specs: list[Spec]) -> Spec:
    """Several specs as the problems of one document."""
    return numbered(title, DocumentKeys.model_construct(title=title), specs)


def varies(path: Path) -> bool:
    """Whether a spec or paper has variants. Nothing is sampled to find out, and a mistake is left for `load`."""
    with suppress(SpecError):
        root = _root(_parsed(path))
        problems = root.get(Scalar("problems"))
        entries = problems if isinstance(problems, Items) else []
        return "variants" in root or any("variants" in _root_of(entry) for entry in entries)
    return False


def _root_of(entry: Node) -> Pairs:
    return entry if is_inline_spec(entry) else _included(Included.read(entry).file)


def named_files(path: Path, nested: bool = False) -> Iterator[Path]:
    """Every path in a spec that looks like a file's, such as `data.csv`, even if the spec has mistakes."""
    with suppress(SpecError):
        for text in scalars(_parsed(path)):
            for name in re.findall(r"\A.+\.[a-zA-Z]{3,4}\Z|(?<=\]\()[^()\n]+?\.[a-zA-Z]{3,4}\b", text):
                named = path.parent / name.replace("\\", "/").removeprefix("<")
                yield named
                if named.suffix.lower() in (".yaml", ".yml") and not nested:
                    yield from named_files(named, nested=True)


def _parsed(path: Path) -> Node:
    return parse(read_text(path), str(path), path.parent)


def _read(node: Node, variant: str) -> Spec:
    root = _root(node)
    with refusing_ambiguities(), taking_as_meant(_meant(root)):
        spec = _Paper(root, variant).read() if _is_paper(root) else _read_problem(root, variant)
        if not any(part.question.option_count for part in spec.parts):
            return spec
        from runner.marking.options import with_options

        with collected_ambiguities():  # solving reports them
            return with_options(spec)


def _meant(root: Pairs) -> Iterator[str]:
    """The key `meant`, which is needed before the others are read."""
    return scalars(root.get(Scalar("meant"), Items()))


def _is_paper(root: Pairs) -> bool:
    return "problems" in root and "questions" not in root


def _root(node: Node) -> Pairs:
    """A newer format is refused first, since its keys would only be reported as unknown."""
    if not isinstance(node, Pairs):
        raise SpecError(node.place, "a spec is a mapping with the keys 'title', 'problem' and 'questions'")
    version = node.get(Scalar("format"))
    if isinstance(version, Scalar) and version.isdecimal():
        number = number_or_word(version[:9])
        if isinstance(number, int) and number > FORMAT:
            message = f"this spec has format {version}, newer than this program's {FORMAT}; upgrade workings"
            raise SpecError(version.place, message)
    return node


def _read_problem(root: Pairs, variant: str, seed: str | None = None, paper_try: int = 1, maths: bool = False) -> Spec:
    if "variants" not in root:
        return read_spec(root, maths)
    from runner.variants.sampling import VariedSpec

    spec, drawn = VariedSpec(root, seed).draw(variant, lambda filled, _: read_spec(filled, maths), paper_try)
    section = replace(spec.sections[0], as_filed=False, drawn=drawn)
    return replace(spec, sections=[section], variant=drawn.variant, drawn=drawn.values)


class _Paper:
    """Reads one variant of a paper."""

    def __init__(self, root: Pairs, variant: str) -> None:
        self.root = root
        self.variant = variant
        self.seed: str | None = None
        self.redraws = False
        """Whether the paper's requirements ask for answers, so that each of its tries draws its problems anew."""
        self._known: dict[object, Spec | SpecError] = {}
        self._ambiguities: dict[object, Iterable[Ambiguity]] = {}

    def read(self) -> Spec:
        if "variants" not in self.root:
            return self._filled(self.root, 1)
        from runner.variants.sampling import VariedSpec

        template = VariedSpec(self.root, None)
        self.seed = template.keys.seed
        self.redraws = template.asks_for_answers
        spec, drawn = template.draw(self.variant, self._filled)
        sections = [self._drawn_for(section, drawn) for section in spec.sections]
        return replace(spec, sections=sections, variant=drawn.variant, drawn={**drawn.values, **spec.drawn})

    def _drawn_for(self, section: Section, drawn: Drawn) -> Section:
        """The paper's draws reach its problems that stand in place, unless they draw for themselves."""
        in_place = section.keys.place().file == self.root.place.file
        return replace(section, drawn=drawn) if in_place and drawn.values and not section.drawn else section

    def _filled(self, root: Pairs, attempt: int) -> Spec:
        keys = PaperKeys.read(root)
        problems = []
        with Faults() as faults:
            texts.check(keys, texts.of_cover(keys), faults)
            for entry in keys.problems:
                with faults.catch():
                    problems.append(self._problem(entry, bool(keys.maths), attempt if self.redraws else 1))
        return numbered(keys.title, keys, problems)

    def _problem(self, entry: Node, maths: bool, paper_try: int) -> Spec:
        if is_inline_spec(entry):
            _refuse_paper(entry, entry.place)
            if "variants" in entry:
                return self._once(id(entry), entry, paper_try, maths)
            with taking_as_meant(_meant(entry)):
                spec = read_spec(_root(entry), maths)
            return replace(spec, sections=[replace(spec.sections[0], as_filed=False)])
        if not isinstance(entry, Pairs | Scalar):
            raise SpecError(entry.place, "a problem is a file's name, {file: NAME, questions: [...]} or a spec")
        included = Included.read(entry)
        spec = self._once(str(included.file), included.file, paper_try, False)
        if included.questions is None:
            return spec
        return replace(spec, sections=[_picked(spec.sections[0], included.questions)])

    def _once(self, key: object, source: Pairs | Scalar, paper_try: int, maths: bool) -> Spec:
        """A problem that stands on its own is not read again for each of the paper's tries."""
        known = self._known.get(key)
        if known is None or (paper_try > 1 and isinstance(known, Spec)):
            try:
                root = _root(source) if isinstance(source, Pairs) else _included(source)
                with collected_ambiguities() as self._ambiguities[key], taking_as_meant(_meant(root)):
                    known = _read_problem(root, self.variant, self.seed, paper_try, maths)
            except SpecError as error:
                known = error
            self._known[key] = known
        report_again(self._ambiguities.get(key, ()))
        if isinstance(known, SpecError):
            raise known
        return known


def _included(name: Scalar) -> Pairs:
    path = name.place.folder / name.replace("\\", "/")
    if not os.path.isfile(path):
        others = sorted(other.name for other in path.parent.glob("*.y*ml")) if os.path.isdir(path.parent) else []
        advice = suggest(path.name, others) if others else "give its path from the paper's folder"
        raise SpecError(name.place, f"there is no spec {path}; {advice}")
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise SpecError(name.place, "a problem's file is a spec, whose name ends in .yaml or .yml")
    root = _root(_parsed(path))
    _refuse_paper(root, name.place)
    return root


def _refuse_paper(root: Pairs, place: Place) -> None:
    if _is_paper(root):
        raise SpecError(place, "a paper cannot include a paper; list that paper's problems here")


def _picked(section: Section, labels: list[Scalar]) -> Section:
    parts = {part.own_label: part for part in section.parts}
    with Faults() as faults:
        for i, label in enumerate(labels):
            if label not in parts:
                faults.add(label.place, f"that spec has no question {quoted(label)}; {suggest(label, parts)}")
            elif label in labels[:i]:
                faults.add(label.place, f"{quoted(label)} is in 'questions' twice; remove one")
    return replace(section, parts=[parts[label] for label in labels], as_filed=False)
