"""Whom the desk answers, and what a browser may do with the answer."""

from hmac import compare_digest
from urllib.parse import urlsplit

from flask import Request, Response

from runner.services.desk.opening import LOOPBACK, Desk, DeskAddress

_NOTHING_ELSE = "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'"
_POLICY = f"{_NOTHING_ELSE}; script-src 'self'; connect-src 'self'; form-action 'none'; frame-ancestors 'none'"
RELEASED_PAGE_POLICY = f"{_NOTHING_ELSE}; script-src 'unsafe-inline'; sandbox allow-scripts"
"""The report has a script of its own, so it is given no access to the desk."""


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def grader_of(request: Request, desk: Desk, address: DeskAddress) -> str | None:
    """None unless the path starts with a grader's secret, and the request comes from the desk's own pages.

    The check of `Host` stops a site whose name has been pointed at this machine. Any port passes, for SSH tunnels.
    """
    host = request.headers.get("Host", "").lower()
    name, colon, port = host.rpartition(":")
    names = {
        LOOPBACK,
        "localhost",
        "[::1]",
        in_url(address.listen).lower(),
        in_url(urlsplit(address.url).hostname or LOOPBACK),
    }
    if (name if colon and port.isdecimal() else host) not in names:
        return None
    origin = request.headers.get("Origin")
    if origin is None and request.method not in ("GET", "HEAD"):
        return None
    if origin is not None and origin not in {f"http://{host}", address.url or f"http://{host}"}:
        return None
    given = request.path.split("/")[1].encode()
    return next((grader for grader, secret in desk.secrets.items() if compare_digest(given, secret.encode())), None)


def protected(response: Response) -> Response:
    """No page may load anything from elsewhere, run a script that it contains, or pass its address on."""
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["Cache-Control"] = "no-store"
    return response
