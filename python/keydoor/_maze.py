"""Mazes, and the ways to read them."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _arguments, _native
from ._array import Rows, rows_of_symbols
from ._errors import TEXT_NAME, ParseError
from ._files import StrPath
from ._source import Source


class Maze:
    """A maze with its rules and its goal. `parse`, `load` and `Maze.from_array` make one.

    It cannot be changed, and can be pickled.
    """

    __module__ = "keydoor"
    __slots__ = ("_case", "_is_one_of_many", "_source")

    def __init__(self, case: _native.Case, source: Source, is_one_of_many: bool) -> None:
        self._case = case
        self._source = source
        self._is_one_of_many = is_one_of_many

    @staticmethod
    def from_array(
        array: Rows,
        legend: Mapping[Any, str],
        *,
        goal: str | None = None,
        spend: str | Iterable[str] | None = None,
        rules: StrPath | None = None,
        split_start: bool = False,
    ) -> "Maze":
        """Make a maze of a two-dimensional NumPy array of integers, or of nested lists.

        `legend` gives each value's symbol: `.` floor, `#` wall, `@` start, `1` exit, `$` treasure, `a` to `z`
        keys, `A` to `Z` doors, or any character that `rules` explains. The options are those of `parse`.

        >>> Maze.from_array([[2, 0, 1]], {0: ".", 1: "1", 2: "@"})
        <Maze: 1 x 3, grid, escape>

        Raises:
            TypeError: The array does not have two dimensions, or holds other things than integers.
            ValueError: It is ragged, or has a value that the legend lacks.
            ParseError: The symbols make no maze. Its line and column count from 1.
        """
        rows = rows_of_symbols(array, legend)
        source = Source("\n".join(rows).encode(), "grid", goal, spend, rules, None, split_start)
        [case], notices = source.read(False)
        # The reader forgives blanks, fences and a title around a pasted maze, but here each is a cell.
        if case.shape != (len(rows), len(rows[0])):
            raise ParseError("some symbols of the legend mean nothing", remedy="explain them with `rules=`")
        source.warn(notices)
        return Maze(case, source, False)

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._case.shape[0]

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._case.shape[1]

    @property
    def format(self) -> str:
        """The name of the text format that it was read in, or `tiled` or `ldtk`."""
        return self._case.format

    @property
    def goal(self) -> str:
        """`escape`, `collect` or `loot`."""
        return self._case.goal

    @property
    def file(self) -> str | None:
        """The file that it was loaded from."""
        return None if self._case.file == TEXT_NAME else self._case.file

    @property
    def case(self) -> int:
        """Its number in its file or text, from 1."""
        return self._case.number

    @property
    def level(self) -> str | None:
        """Its name in an LDtk project."""
        return self._case.level

    @property
    def maps(self) -> list[str]:
        """The maps of a game, the first one first: each as its file, or its name in LDtk. Else empty."""
        return self._case.maps

    def __repr__(self) -> str:
        name = "".join(f" {part!r}" for part in (self.file, self.level) if part)
        return f"<Maze{name}: {self.height} x {self.width}, {self.format}, {self.goal}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self._case.has_same_maze(other._case)

    def __hash__(self) -> int:
        return hash(self._case.shape)

    def __getstate__(self) -> tuple[Source, int, bool]:
        return self._source, self.case, self._is_one_of_many

    def __setstate__(self, state: tuple[Source, int, bool]) -> None:
        self._source, number, self._is_one_of_many = state
        if self._is_one_of_many:
            self._case = self._source.read_again()[number - 1]
        else:
            [self._case], _ = self._source.read(False, number)


def case_of(maze: Maze) -> _native.Case:
    if not isinstance(maze, Maze):
        raise TypeError(f"expected a Maze, not {type(maze).__name__}; `parse` makes one, and `load` a list")
    return maze._case


def parse(
    text: str | bytes,
    *,
    format: str | None = None,
    goal: str | None = None,
    spend: str | Iterable[str] | None = None,
    rules: StrPath | None = None,
    level: str | None = None,
    split_start: bool = False,
    case: int | None = None,
) -> Maze:
    r"""Read a maze from a text, in any format that the command reads.

    >>> parse("1 5\na.0A1")
    <Maze: 1 x 5, boj1194, escape>

    Args:
        text: The maze.
        format: The text format, such as `boj1194` or `grid`, if detection is not wanted.
        goal: `escape`, `collect` or `loot`, if not the format's own goal.
        spend: The kinds of key that doors use up, such as `"a"` or `["red", "blue"]`; `"*"` for all.
        rules: A rules file's path, or its text.
        level: The only level of an LDtk project to read.
        split_start: Turn a lone start into four, as in part 2 of Advent of Code 2019, day 18.
        case: Which maze of a text of many, from 1. Without it, the first is taken, with a warning.

    Raises:
        ParseError: The text or the rules cannot be read.
    """
    source = Source(_arguments.encoded(text), format, goal, spend, rules, level, split_start)
    number = None if case is None else _arguments.integer("case", case, least=1)
    cases, notices = source.read(False, number)
    if notices:
        source.warn(notices)
    return Maze(cases[0], source, False)


def parse_all(
    text: str | bytes,
    *,
    format: str | None = None,
    goal: str | None = None,
    spend: str | Iterable[str] | None = None,
    rules: StrPath | None = None,
    level: str | None = None,
    split_start: bool = False,
) -> list[Maze]:
    """Read all the mazes of a text. The options and errors are those of `parse`."""
    source = Source(_arguments.encoded(text), format, goal, spend, rules, level, split_start)
    cases, notices = source.read(True)
    source.warn(notices)
    return [Maze(case, source, len(cases) > 1) for case in cases]


def load(
    path: StrPath,
    *,
    format: str | None = None,
    goal: str | None = None,
    spend: str | Iterable[str] | None = None,
    rules: StrPath | None = None,
    level: str | None = None,
    split_start: bool = False,
) -> list[Maze]:
    """Read all the mazes of a file: a judge's input, a grid, a Tiled map or an LDtk project.

    The options are those of `parse`. Without `rules`, a `keydoor.toml` beside the file applies.

    Raises:
        OSError: The file or the rules file cannot be opened.
        ParseError: It, or a file that it refers to, cannot be read.
    """
    if not isinstance(path, str | os.PathLike):
        raise _arguments.wrong_type("path", "a string or a Path", path)
    source = Source(os.fspath(path), format, goal, spend, rules, level, split_start)
    source.files.read(os.fspath(path))
    cases, notices = source.read(True)
    source.warn(notices)
    return [Maze(case, source, len(cases) > 1) for case in cases]
