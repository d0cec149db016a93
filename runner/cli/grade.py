"""`workings grade`"""

import os
import sys
import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path
from pkgutil import resolve_name
from threading import Thread
from urllib.parse import urlsplit

from runner.cli.terminal import terminal
from runner.services.desk.opening import LOOPBACK, DeskAddress, Serve, open_desk
from runner.services.reporting import UsageError

_SERVER = "runner.web.server:serve"
"""The two front ends share no code but the services, where `Serve` says what this function is."""


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("exam", type=Path, metavar="EXAM")
    add("--as", dest="who", action="append", metavar="NAME", help="a grader; repeat it for each (default: your login)")
    add("--no-open", action="store_true", help="only print the links, and open no browser")
    add("--new-links", action="store_true", help="end these graders' old links")
    add("--port", type=int, metavar="N", help="the port (default: the same as last time, or else any)")
    add("--listen", default=LOOPBACK, metavar="ADDRESS", help=f"listen on this address (default: {LOOPBACK})")
    add("--url", default="", metavar="URL", help="where graders reach the desk, such as https://desk.example.edu")


def _address(options: Namespace) -> DeskAddress:
    if not 0 <= (options.port or 0) < 2**16:
        raise UsageError("--port takes a number up to 65535")
    url = options.url.rstrip("/").lower()
    try:
        parts = urlsplit(url)
        is_site = parts.scheme in ("http", "https") and parts.hostname and url == f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        is_site = False
    if url and not is_site:
        raise UsageError("--url takes a site with no path, such as https://desk.example.edu")
    if options.listen in ("", "0.0.0.0", "::") and not url:
        raise UsageError("to listen on every address, say with --url which one graders will use")
    return DeskAddress(options.listen, options.port, url)


def main(options: Namespace) -> int:
    address = _address(options)
    desk = open_desk(options.exam, options.who or (), options.new_links)

    def ready(links: dict[str, str]) -> None:
        terminal.say(f"The desk for {desk.title} is open. A link shows every script, so give it only to its grader.")
        for grader, link in links.items():
            terminal.say(f"  {grader}: {link}")
        if address.listen not in (LOOPBACK, "localhost", "::1") and not address.url.startswith("https:"):
            terminal.warn("warning: links and scans cross the network unencrypted; an SSH tunnel is safer")
        terminal.say("Each decision is saved as it is made. Ctrl-C closes the desk.")
        if not options.no_open:
            _open(next(iter(links.values())))

    serve: Serve = resolve_name(_SERVER)
    serve(desk, address, ready)
    return 0


def _open(link: str) -> None:
    """Only at a terminal with a screen, since a browser for text would take the terminal over."""

    has_screen = sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if has_screen and sys.stdout.isatty():
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
