"""The name under which a decision is logged."""

import getpass

from runner.exams.rows import MACHINE, STUDENT
from runner.reading.errors import has_control, quoted
from runner.services.reporting import UsageError


def staff_name(given: str | None = None) -> str:
    """The name that was given, or else the user's login."""
    if given is None:
        try:
            login = getpass.getuser()
        except (KeyError, OSError):
            return "staff"
        return f"{login} (staff)" if login.casefold() in (MACHINE, STUDENT) else login
    name = " ".join(given.split())
    if not name or has_control(name) or name.casefold() in (MACHINE, STUDENT):
        raise UsageError(f"{quoted(given)} cannot be a grader's name; give your own")
    return name
