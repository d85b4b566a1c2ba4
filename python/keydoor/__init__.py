"""An exact, fast solver and checker for mazes with keys and doors.

>>> import keydoor
>>> keydoor.solve(keydoor.parse("a.@A1")).answer
6

Read mazes with `parse`, `load` or `Maze.from_array`. Then `solve`, `check` or `verify` them. `generate`,
`validate` and `stress` make and use a judge's tests.
"""

from ._check import Report, check
from ._errors import InternalError, ParseError, ReadingWarning, RouteError
from ._generate import generate, validate
from ._maze import Maze, load, parse, parse_all
from ._native import VERSION as __version__
from ._records import Finding, Leg, Softlock
from ._solve import Result, solve, solve_many, verify
from ._stress import Failure, Mistake, stress

__all__ = [
    "Failure",
    "Finding",
    "InternalError",
    "Leg",
    "Maze",
    "Mistake",
    "ParseError",
    "ReadingWarning",
    "Report",
    "Result",
    "RouteError",
    "Softlock",
    "__version__",
    "check",
    "generate",
    "load",
    "parse",
    "parse_all",
    "solve",
    "solve_many",
    "stress",
    "validate",
    "verify",
]
