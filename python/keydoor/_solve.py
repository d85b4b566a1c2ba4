"""Solving mazes, and replaying routes."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, cast

from . import _arguments, _native, _records
from ._answer import Answer
from ._maze import Maze, case_of
from ._records import Leg, Position


class SavedSolved(NamedTuple):
    """What stands for a `_native.Solved` in a pickle."""

    status: Literal["solved", "impossible", "stopped"]
    answer: int | None
    line: str
    picture: str

    def json(self) -> str:
        return self.line

    def subject(self, case: _native.Case) -> str:
        return self.picture


class Result(Answer):
    """The result of `solve`. It draws itself in a notebook, and can be pickled."""

    __module__ = "keydoor"
    __slots__ = ("_solved",)

    def __init__(self, maze: Maze, solved: _native.Solved | SavedSolved) -> None:
        self._maze = maze
        self._solved = solved
        self._fields = None

    @property
    def status(self) -> Literal["solved", "impossible", "stopped"]:
        """`solved` or `impossible`, which are proven; or `stopped`, by a limit."""
        return self._solved.status

    @property
    def answer(self) -> int | None:
        """The fewest moves, or for loot the most treasures. If `stopped`, the best found; None if none was."""
        return self._solved.answer

    @property
    def output(self) -> str:
        """The line that the maze's judge expects; `?` if stopped."""
        return cast(str, self._field("output"))

    @property
    def lower_bound(self) -> int | None:
        """Proven: no route has fewer moves. None if impossible, and for loot."""
        return cast("int | None", self._field("lower_bound"))

    @property
    def route(self) -> list[Leg] | None:
        """The legs of the best route, in time order. None if there is none, and for loot."""
        return _records.route(self._field("route"))

    @property
    def upper_bound(self) -> int | None:
        """For loot, proven: no more treasures can be taken."""
        return cast("int | None", self._field("upper_bound"))

    @property
    def treasures(self) -> list[Position]:
        """For loot, the row and column of each treasure taken."""
        return [_records.position(pair) for pair in self._field("treasures") or ()]

    def _json(self) -> str:
        return self._solved.json()

    def _subject(self) -> str:
        return self._solved.subject(self._maze._case)

    def __repr__(self) -> str:
        bound = "upper_bound" if self._maze.goal == "loot" else "lower_bound"
        proven = f", {bound}={self._field(bound)}" if self.status == "stopped" else ""
        return f"Result(status={self.status!r}, answer={self.answer}{proven})"

    def __reduce__(self) -> tuple[type["Result"], tuple[Maze, SavedSolved]]:
        return Result, (self._maze, SavedSolved(self.status, self.answer, self._json(), self._subject()))


def solve(maze: Maze, *, time_limit: float | None = None, memory_limit: int | None = None) -> Result:
    """Find the best solution of a maze, or prove that there is none.

    Args:
        maze: The maze.
        time_limit: Seconds after which the search stops, with the best that it has found.
        memory_limit: The same in bytes; 4 GiB by default.
    """
    return Result(maze, _native.solve(case_of(maze), _arguments.limits(time_limit, memory_limit)))


def solve_many(
    mazes: Iterable[Maze],
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> list[Result]:
    """Solve mazes on all cores, or on so many `threads`, and return their results in order.

    The limits are those of `solve`, and apply to each maze.
    """
    if not isinstance(mazes, Iterable):
        raise _arguments.wrong_type("mazes", "an iterable of Maze", mazes)
    limits = _arguments.limits(time_limit, memory_limit)
    threads = _arguments.optional_integer("threads", threads, least=1)
    mazes = list(mazes)
    return list(map(Result, mazes, _native.solve_many(list(map(case_of, mazes)), limits, threads)))


def verify(maze: Maze, route: str | Iterable[Mapping[str, Any]]) -> int:
    """Replay a route by the rules, and return its number of moves. It need not be a shortest one.

    Args:
        maze: The maze.
        route: A result's `route`, or a text that `keydoor verify` takes, such as `"LLRRRR"`.

    Raises:
        RouteError: A move is illegal, or the goal is not met.
        ParseError: The route cannot be read.
    """
    if isinstance(route, Iterable) and not isinstance(route, str | bytes | Mapping):
        route = json.dumps(list(route))
    if not isinstance(route, str):
        raise _arguments.wrong_type("route", "a list of legs or a string of moves", route)
    return case_of(maze).verify(route)
