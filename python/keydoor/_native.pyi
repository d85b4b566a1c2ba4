from collections.abc import Callable, Sequence
from typing import Literal, NoReturn, final

from ._errors import ParseError
from ._files import Snapshot
from ._stress import Call

__all__ = [
    "VERSION",
    "Case",
    "Checked",
    "Generation",
    "Limits",
    "Options",
    "Solved",
    "check",
    "panic",
    "read",
    "solve",
    "solve_many",
    "stress",
    "validate",
]

VERSION: str

@final
class Limits:
    def __new__(cls, time_limit: float | None, memory_limit: int | None) -> Limits: ...

@final
class Options:
    def __new__(
        cls,
        format: str | None,
        goal: str | None,
        spend: Sequence[str],
        rules: str | None,
        level: str | None,
        split_start: bool,
    ) -> Options: ...

@final
class Case:
    @property
    def file(self) -> str: ...
    @property
    def number(self) -> int: ...
    @property
    def level(self) -> str | None: ...
    @property
    def format(self) -> str: ...
    @property
    def goal(self) -> str: ...
    @property
    def maps(self) -> list[str]: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    def has_same_maze(self, other: Case) -> bool: ...
    def verify(self, route: str) -> int: ...
    def draw(self, subject: str, view: str, form: str, title: str) -> bytes: ...

@final
class Solved:
    @property
    def status(self) -> Literal["solved", "impossible", "stopped"]: ...
    @property
    def answer(self) -> int | None: ...
    def json(self) -> str: ...
    def subject(self, case: Case) -> str: ...

@final
class Checked:
    @property
    def has_error(self) -> bool: ...
    def json(self) -> str: ...
    def words(self) -> str: ...
    def subject(self, case: Case, limits: Limits) -> str: ...

@final
class Generation:
    def __new__(
        cls, format: str, seed: int, style: str, loops: int, solvable: bool, cases: int
    ) -> Generation: ...
    def text(self, size: tuple[int, int] | None, keys: int | None) -> str: ...

def read(
    input: bytes | str, files: Snapshot | None, options: Options, takes_all: bool, case: int | None
) -> tuple[list[Case], list[tuple[bool, str | None, str]]]: ...
def solve(case: Case, limits: Limits) -> Solved: ...
def check(case: Case, allow: Sequence[str], deny: Sequence[str], limits: Limits) -> Checked: ...
def solve_many(cases: Sequence[Case], limits: Limits, threads: int | None) -> list[Solved]: ...
def validate(text: bytes, format: str) -> list[ParseError]: ...
def stress(
    call: Callable[[str, float], Call], format: str, seed: int, runs: int, timeout: float, lang: str
) -> tuple[str, str] | None: ...
def panic() -> NoReturn: ...
