"""The one error that renderers raise."""


class RenderError(Exception):
    """A document cannot be written, for a reason that the user can mend."""

    def __init__(self, message: str, file: str = "", line: int = 1, column: int = 1) -> None:
        super().__init__(message)
        self.file = file
        self.line = line
        self.column = column
