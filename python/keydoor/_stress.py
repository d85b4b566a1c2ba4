"""Testing a function against the solver."""

import json
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from types import FrameType
from typing import Any, NamedTuple

from . import _native
from ._arguments import integer, string, wrong_type

# After the timeout, the alarm rings this often, in case the function catches every exception.
SECONDS_BETWEEN_ALARMS = 0.1
# The system's timer takes no number beyond all bounds.
LONGEST_ALARM = 1e8
MOST_FRAMES = 20


class Mistake(NamedTuple):
    """Why a function fails, where there is evidence for that.

    Attributes:
        code: Its name, such as `visited-no-mask`.
        message: What the function does, why that is wrong, and how to mend it.
    """

    code: str
    message: str


Mistake.__module__ = "keydoor"


@dataclass(frozen=True)
class Failure:
    """A small input on which a function fails. `str` gives the whole report, with a picture.

    Attributes:
        verdict: `WA` for a wrong answer, `RE` for an exception, or `TLE` for a timeout.
        input: The input.
        expected: The right output.
        actual: The function's output.
        traceback: Its traceback, if it raised an exception.
    """

    __module__ = "keydoor"

    verdict: str
    input: str
    expected: str
    actual: str
    traceback: str = field(repr=False)
    _json: str = field(repr=False)
    _words: str = field(repr=False, compare=False)

    @property
    def mistake(self) -> Mistake | None:
        """The mistake, or None if there is any doubt."""
        fields = self.to_dict().get("mistake")
        return Mistake(**fields) if fields else None

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `keydoor stress` prints with `--json`."""
        fields: dict[str, Any] = json.loads(self._json)
        return fields

    def __str__(self) -> str:
        return self._words


def stress(
    function: Callable[[str], object],
    format: str,
    *,
    seed: int = 1,
    runs: int = 2000,
    timeout: float = 10.0,
    lang: str = "en",
) -> Failure | None:
    """Look for an input on which a function is wrong or raises, and shrink it. Return None if there is none.

    Args:
        function: Takes the text of a judge's input, and returns the output: a string, a number, or a list
            with an item for each line.
        format: The judge, such as `boj1194`.
        seed: One seed gives one result.
        runs: How many inputs to try.
        timeout: The seconds that one call may take. A call is interrupted then on the main thread, except
            on Windows; elsewhere it is judged once it returns.
        lang: The language of the words in the report: `en` or `ko`.
    """
    if not callable(function):
        raise wrong_type("function", "callable", function)
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout}")
    seed = integer("seed", seed)
    runs = integer("runs", runs, least=1)
    call = partial(_call, function)
    found = _native.stress(call, string("format", format), seed, runs, timeout, string("lang", lang))
    if found is None:
        return None
    line, words = found
    fields = json.loads(line)
    verdict, input, expected, actual = (fields[name] for name in ("verdict", "input", "expected", "actual"))
    # A missing module leaves no verdict in the report, but the function did raise.
    return Failure(verdict or "RE", input, expected, actual, fields["stderr"], line, words)


class Call(NamedTuple):
    """What a function did with one input."""

    output: str = ""
    exception: str | None = None
    traceback: str = ""
    timed_out: bool = False


class _Timeout(BaseException):
    """Ends a call. It is no Exception, so that the function is unlikely to catch it."""


def _call(function: Callable[[str], object], text: str, timeout: float) -> Call:
    start = time.monotonic()
    try:
        with _alarm(timeout):
            output = _text_of(function(text))
    except _Timeout:
        return Call(timed_out=True)
    except (Exception, SystemExit) as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        lines = traceback.format_exception(type(error), error, frames, limit=-MOST_FRAMES)
        return Call(exception=type(error).__name__, traceback=_text_of("".join(lines)))
    return Call(output, timed_out=time.monotonic() - start > timeout)


def _text_of(output: object) -> str:
    if isinstance(output, list | tuple | Iterator):
        return "\n".join(map(_text_of, output))
    data = output if isinstance(output, bytes) else str(output).encode(errors="replace")
    return data.decode(errors="replace")


def _ring(number: int, frame: FrameType | None) -> None:
    raise _Timeout


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Raise `_Timeout` after some time, where signals allow it. Any other alarm is put off meanwhile."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    other_timer = signal.setitimer(signal.ITIMER_REAL, 0)
    other_handler = signal.signal(signal.SIGALRM, _ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, min(seconds, LONGEST_ALARM), SECONDS_BETWEEN_ALARMS)
        yield
    finally:
        try:
            signal.setitimer(signal.ITIMER_REAL, 0)
        finally:
            signal.signal(signal.SIGALRM, other_handler)
            signal.setitimer(signal.ITIMER_REAL, *other_timer)
