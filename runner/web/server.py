"""Listening for graders, until the command is stopped."""

import logging
import socket
from collections.abc import Callable
from contextlib import closing, suppress

from waitress.server import create_server

from runner.services.desk.opening import Desk, DeskAddress
from runner.services.desk.written import SetQuestions
from runner.services.reporting import UsageError
from runner.services.signals import before_ending
from runner.web.app import make_app
from runner.web.guards import in_url

_THREADS = 12
_LARGEST_REQUEST = 20_000_000


def serve(desk: Desk, address: DeskAddress, ready: Callable[[dict[str, str]], None]) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a wall asks for more pictures than there are threads
    with _listening(desk, address) as listener, closing(SetQuestions()) as questions, before_ending(questions.close):
        port = listener.getsockname()[1]
        app = make_app(desk, address, questions)
        server = create_server(app, sockets=[listener], threads=_THREADS, max_request_body_size=_LARGEST_REQUEST)
        for grader in desk.secrets:
            desk.file.keep_port(grader, port)
        start = address.url or f"http://{in_url(address.listen)}:{port}"
        ready({grader: f"{start}/{secret}/" for grader, secret in desk.secrets.items()})
        server.run()


def _listening(desk: Desk, address: DeskAddress) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.listen else socket.AF_INET
    if address.port is None and (last := desk.file.port(next(iter(desk.secrets)))):
        with suppress(OSError):
            return socket.create_server((address.listen, last), family=family)
    try:
        return socket.create_server((address.listen, address.port or 0), family=family)
    except OSError as error:
        where = address.listen + f", port {address.port}" * bool(address.port)
        raise UsageError(f"cannot listen on {where}: {str(error.strerror).partition(' (')[0]}") from None
