"""Files that a spec names. They lie in or below its folder, so that a spec from someone else can read no others."""

from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import WithJsonSchema

from runner.reading.errors import Place, SpecError, suggest
from runner.reading.model import Model, scalar
from runner.reading.nodes import Scalar

_OUTSIDE = "the file must be in or below the spec's folder; move it there"


class NamedFile:
    def __init__(self, name: str, place: Place) -> None:
        self.name = name.replace("\\", "/")
        self.place = place

    def path(self) -> Path:
        """Raises `SpecError` unless the file is there."""
        folder = self.place.folder
        path = folder / self.name
        try:
            if not path.resolve().is_relative_to(folder.resolve()):
                raise SpecError(self.place, _OUTSIDE)
            if path.is_file():
                return path
            others = sorted(other.name for other in path.parent.iterdir() if other.suffix == path.suffix)
        except FileNotFoundError:
            others = []
        except (OSError, RuntimeError, UnicodeEncodeError) as error:
            raise SpecError(self.place, f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
        hint = suggest(path.name, others) if others else "put it beside the spec"
        raise SpecError(self.place, f"there is no file {path}; {hint}")


def _named(text: Scalar) -> NamedFile:
    file = NamedFile(text, text.place)
    if not text.strip() or "\n" in text:
        raise ValueError("a file's name is some text on one line")
    if PurePosixPath(file.name).is_absolute() or ".." in PurePosixPath(file.name).parts:
        raise ValueError(_OUTSIDE)
    return file


File = Annotated[NamedFile, scalar(_named, "a file's name"), WithJsonSchema({"type": "string"})]


def files_of(model: Model) -> list[NamedFile]:
    """The files that a model's own keys name."""
    return [value for _, value in model if isinstance(value, NamedFile)]
