"""What the results of `solve` and `check` share: the command's JSON, and pictures."""

import json
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from . import _arguments
from ._files import StrPath, write_whole
from ._maze import Maze


class Answer(ABC):
    """What was found out about a maze."""

    __slots__ = ("_fields", "_maze")
    _maze: Maze
    _fields: dict[str, Any] | None

    @abstractmethod
    def _json(self) -> str:
        """The command's line of JSON."""

    @abstractmethod
    def _subject(self) -> str:
        """What its picture shows, as the library saves that."""

    @property
    def maze(self) -> Maze:
        """The maze that it is about."""
        return self._maze

    def to_dict(self) -> dict[str, Any]:
        """Return the object that the command prints with `--json`."""
        fields: dict[str, Any] = json.loads(self._json())
        return fields

    def draw(self, form: str = "svg", *, view: str = "route", title: str = "") -> bytes:
        """Return the picture that `keydoor show` makes.

        Args:
            form: `svg`, `png`, `gif`, `html`, or `txt` for the terminal's picture in UTF-8.
            view: `route`, `layers` or `spheres`. A way into a softlock has only one view.
            title: A name to put above it.

        Raises:
            ValueError: The maze is too large to draw.
        """
        form = _arguments.string("form", form)
        view = _arguments.string("view", view)
        return self._maze._case.draw(self._subject(), view, form, _arguments.string("title", title))

    def save(self, path: StrPath, *, view: str = "route", title: str = "") -> None:
        """Write the picture to a file, whose ending names the form. The options are those of `draw`."""
        path = Path(path)
        write_whole(path, self.draw(path.suffix[1:].lower(), view=view, title=title))

    def show(self, *, view: str = "route") -> None:
        """Print the picture as text."""
        print(self.draw("txt", view=view).decode(), end="")

    def _repr_svg_(self) -> str | None:
        """The picture for a notebook, which falls back on `repr` if the maze is too large."""
        try:
            return self.draw("svg").decode()
        except ValueError:
            return None

    def _field(self, name: str) -> Any:
        if self._fields is None:
            self._fields = self.to_dict()
        return self._fields.get(name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and self._maze == other._maze and self._json() == other._json()

    def __hash__(self) -> int:
        return hash(self._json())
