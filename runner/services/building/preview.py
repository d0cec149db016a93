"""Serving the output folder to this machine alone, with pages that reload when they are rebuilt."""

import mimetypes
import threading
from collections.abc import Callable
from contextlib import suppress
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import quote, unquote

_RELOAD = """<script>(() => {
  const key = "workings-scroll:" + location.pathname, saved = sessionStorage.getItem(key);
  if (saved !== null) addEventListener("load", () => { scrollTo(0, +saved); sessionStorage.removeItem(key); });
  const poll = async () => {
    const reply = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
    const version = reply?.headers.get("ETag");
    if (!version || version === '%s') return setTimeout(poll, reply ? 150 : 2000);
    sessionStorage.setItem(key, scrollY);
    location.reload();
  };
  poll();
})();</script>"""
_WAITING = b"<!doctype html><title>workings</title><p>This page has not been built yet.</p>"
_BANNER = """<details open role="alert" style="position: fixed; inset: 0 0 auto; z-index: 1000; max-height: 45vh;
overflow: auto; padding: 0.7em 1.2em; background: %s; color: #fff; font: 15px/1.4 system-ui, sans-serif" dir="ltr">
<summary style="cursor: pointer; font-weight: bold">%s</summary>
<div style="margin-top: 0.4em; white-space: pre-wrap; font: 13px/1.4 ui-monospace, monospace">%s</div>%s</details>"""


class Notice(NamedTuple):
    """A banner over a page, which a click folds away."""

    headline: str
    details: str
    is_error: bool
    link: str = ""
    """The page to go on to, as a path in the folder."""

    def html(self) -> str:
        link = f'<a style="color: inherit" href="/{quote(self.link)}">Open {escape(self.link)}</a>' * bool(self.link)
        return _BANNER % ("#8b1a1a" if self.is_error else "#6e4a00", escape(self.headline), escape(self.details), link)


class Preview(ThreadingHTTPServer):
    """Serves on a free port, for as long as its `with` block lasts."""

    def __init__(self, folder: Path, notice_for: Callable[[str], Notice | None] = lambda page: None) -> None:
        """`notice_for` gives the banner, if any, of a page that is named by its path in the folder."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder.resolve()
        self.notice_for = notice_for

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.1], daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self.shutdown()
        self.server_close()

    def address(self, page: str) -> str:
        return f"http://127.0.0.1:{self.server_port}/{quote(page)}"


class _Handler(BaseHTTPRequestHandler):
    server: Preview

    def do_GET(self) -> None:
        with suppress(ConnectionError):
            try:
                self._send(self._file())
            except (OSError, ValueError):
                self.send_error(HTTPStatus.NOT_FOUND)

    do_HEAD = do_GET

    def _file(self) -> Path:
        """Raises `ValueError` for a file that is hidden or outside the folder, or for another site's host name."""
        folder = self.server.folder
        name = unquote(self.path.partition("?")[0]).lstrip("/") or "index.html"
        path = (folder / name).resolve()
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if hidden or self.headers.get("Host", "").rpartition(":")[0] not in ("127.0.0.1", "localhost"):
            raise ValueError(name)
        return path

    def _send(self, path: Path) -> None:
        page = path.suffix == ".html"
        notice = self.server.notice_for(path.relative_to(self.server.folder).as_posix()) if page else None
        if page and not path.exists():
            status = HTTPStatus.NOT_FOUND
            content = _WAITING
            built = 0
        else:
            status = HTTPStatus.OK
            built = path.stat().st_mtime_ns
            content = path.read_bytes() if self.command == "GET" else b""
        version = f'"{built}-{hash(notice)}"'
        if notice:
            content += notice.html().encode("ascii", "xmlcharrefreplace")
        self.send_response(status)
        kind = mimetypes.guess_type(path.name)[0] or "text/plain"
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
        self.send_header("Cache-Control", "no-store")
        self.send_header("ETag", version)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content + (_RELOAD % version).encode() * page)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the specs' errors."""
