"""Input and output for dialogues, which work alike in a terminal, a pipe and a notebook."""

import os
import sys
from collections.abc import Sequence

from runner.reading.errors import printable


class UserQuit(Exception):
    """The user quit, pressed Ctrl-C, or has no more input."""


class Console:
    def __init__(self, asks: bool) -> None:
        self.asks = asks
        """Whether to ask for what the command left out."""
        self._colours = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"

    def say(self, text: str = "") -> None:
        print(text, flush=True)

    def ask(self, prompt: str) -> str:
        try:
            typed = printable(input(prompt).lstrip("\ufeff").strip())
        except (EOFError, KeyboardInterrupt, NotImplementedError):  # the last is an unattended notebook's
            self.say()
            raise UserQuit from None
        if not (sys.stdin.isatty() or "ipykernel" in sys.modules):
            self.say(typed)  # a pipe does not echo
        return typed

    def pick(self, question: str, options: Sequence[str]) -> int:
        """The index of an option, typed as its number or its text. Enter takes the first."""
        self.say("\n".join([question, *(f"  {i}. {option}" for i, option in enumerate(options, 1))]))
        answers = (
            {"": 0} | {o.casefold(): i for i, o in enumerate(options)} | {str(i + 1): i for i in range(len(options))}
        )
        while (typed := self.ask("Your choice [1]: ").casefold()) not in answers:
            if typed == "quit":
                raise UserQuit
            self.say(f"Type a number from 1 to {len(options)}, or quit.")
        return answers[typed]

    def coloured(self, text: str, colour: int) -> str:
        return f"\033[1;{colour}m{text}\033[0m" if self._colours else text
