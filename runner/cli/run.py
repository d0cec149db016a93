"""`workings run`"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from renderers.render_context import Style
from runner.cli import variant_flags
from runner.cli.terminal import terminal
from runner.reading.errors import quoted, suggest
from runner.services import finding
from runner.services.building.site import Site
from runner.services.copies import Copy
from runner.services.formats import FORMATS
from runner.services.passed_over import warn_of_missed_specs
from runner.services.publishing import Edition
from runner.services.reporting import UsageError

_FORMATS = [name for name in FORMATS if name != "practice"]  # which has an option of its own
_USUAL_FORMATS = ["md", "html"]
_TO_PRACTISE = 5
"""The variants in a practice page, unless others are asked for."""


def _formats(text: str) -> list[str]:
    names = text.lower().replace(",", " ").split()
    for name in names or [""]:
        if name not in (*_FORMATS, "all"):
            raise ArgumentTypeError(f"unknown format {quoted(name)}; {suggest(name, [*_FORMATS, 'all'])}")
    return [name for name in _FORMATS if name in names or ("all" in names and FORMATS[name].in_all)]


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="a spec, or a folder of them")
    add("-o", "--output", type=Path, default=Path("out"), metavar="DIR", help="where to write (default: out)")
    add("-f", "--formats", type=_formats, help=f"any of {','.join(_FORMATS)}, or all (default: md,html)")
    add("--watch", action="store_true", help="rebuild on every save, and serve pages that reload themselves")
    add("--open", action="store_true", help="open the result in the browser")
    add("--questions-only", action="store_true", help="write the sheet for students, as STEM.questions.*")
    add("--practice", action="store_true", help="write a page that checks students' entries, as STEM.practice.html")
    add("--detail", type=str.lower, choices=["full", "brief", "result"], help="how much a key shows (default: full)")
    add("--join", metavar="TITLE", help="join the specs, in order, into one document with this title")
    add("--paper", type=str.lower, choices=["a4", "letter"], default="a4", help="for PDF and Word (default: a4)")
    add("--no-theory", action="store_true", help="keep only code and results in a notebook")
    add("--css", type=Path, metavar="FILE", help="a style sheet to add to the HTML")
    add("--template", type=Path, metavar="FILE", help="a Jinja template for the HTML")
    variant_flags.arguments(parser, several=True)


def _practice(options: Namespace) -> list[str]:
    if options.questions_only or options.detail:
        raise UsageError("--practice writes neither a sheet nor a key; leave out --questions-only and --detail")
    if options.formats not in (None, ["html"]):
        raise UsageError("--practice writes one HTML page; leave out -f, and run again for the other formats")
    return ["practice"]


def _to_practise(options: Namespace, chosen: Sequence[Copy]) -> int | list[str]:
    """`--variants N` says only how many, since the variants 1 to N are exams."""
    if isinstance(options.variants, variant_flags.Numbered):
        return len(chosen)
    return [options.variant] if options.variant else [copy.variant for copy in chosen] or _TO_PRACTISE


def main(options: Namespace) -> int:
    asked = _practice(options) if options.practice else options.formats or _USUAL_FORMATS
    formats = [name for name in asked if name != "json" or not options.questions_only]
    if not formats:
        raise UsageError("JSON holds only answers, so a question sheet needs another format")
    if (options.css or options.template) and "html" not in formats and not options.practice:
        raise UsageError("--css and --template restyle the HTML; add html to the formats")
    if options.questions_only and any(FORMATS[name].bundles for name in formats):
        raise UsageError("a quiz for Moodle or Canvas holds the answers; leave out --questions-only")
    if options.join is not None and not options.join.strip():
        raise UsageError("--join needs a title")
    for path in (options.css, options.template):
        if path and not path.is_file():
            raise UsageError(f"there is no file {path}")
    edition = Edition(
        formats,
        options.questions_only,
        not options.no_theory,
        Style(options.paper, "", options.template),
        options.detail,
    )
    title = options.join and " ".join(options.join.split())
    site = Site(
        options.output,
        edition,
        title,
        options.css,
        variant_flags.one(options),
        variant_flags.several(options),
        reporter=terminal,
    )
    if options.practice:
        site.practice, site.copies = _to_practise(options, site.copies), ()
    if options.watch:
        return _watch(site, options.paths, options.open)
    warn_of_missed_specs(options.paths, terminal)
    if not (specs := finding.find_specs(options.paths)):
        raise UsageError(f"no *.yaml or *.yml file in {', '.join(map(str, options.paths))}")
    errors = site.build(specs, specs)
    if options.open and (page := site.folder / site.front_page(specs)).exists():
        _open(page.resolve().as_uri())
    return max((error.status for error in errors), default=0)


def _watch(site: Site, paths: Sequence[Path], open_browser: bool) -> int:
    from runner.services.building.watching import watch

    def announce(address: str) -> None:
        terminal.say(f"Watching for changes; Ctrl-C stops. The page at {address} reloads itself.")
        if open_browser:
            _open(address)

    with suppress(KeyboardInterrupt):
        watch(site, paths, announce)
    return 0


def _open(address: str) -> None:
    import webbrowser

    webbrowser.open(address)
