"""Runs one program after another in one interpreter, each as if it had a process of its own."""

import atexit
import builtins
import contextlib
import gc
import linecache
import os
import sys
import threading
import traceback
import types
from pathlib import Path

NAME = "solution.py"
INPUT = Path("input.txt").absolute()
BUILTINS = dict(vars(builtins))
OUTPUTS = {1: os.dup(1), 2: os.dup(2)}
# The browser's stack and memory are smaller than a judge's, and it lacks some modules and system calls.
BROWSER_LIMITS = (RecursionError, MemoryError, ImportError, OSError, NotImplementedError)

os.unlink("/dev/stdin")
os.symlink(INPUT, "/dev/stdin")
# Programs start a thread only to get a deeper stack, and a browser's Python has none.
threading.Thread.start = lambda self: self.run()  # type: ignore[method-assign]
threading.Thread.join = lambda *_: None  # type: ignore[method-assign]
threading.stack_size = lambda *_: 0
gc.freeze()


def reset(text: str) -> None:
    """The last program may have closed or replaced any of these."""
    INPUT.write_text(text)
    for number, original in OUTPUTS.items():
        os.dup2(original, number)
    opened = os.open(INPUT, os.O_RDONLY)
    if opened != 0:
        os.dup2(opened, 0)
        os.close(opened)
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        stream = open(number, "w" if number else "r", encoding="utf-8", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    sys.argv = [NAME]
    sys.setrecursionlimit(1000)


def flush() -> None:
    for stream in sys.stdout, sys.__stdout__, sys.stderr:
        with contextlib.suppress(Exception):
            if stream is not None:
                stream.flush()


def report(error: BaseException) -> None:
    own_frames = error.__traceback__.tb_next if error.__traceback__ else None
    flush()
    os.write(OUTPUTS[2], "".join(traceback.format_exception(type(error), error, own_frames)).encode(errors="replace"))


def execute(source: str, program: str, names: dict[str, object]) -> str:
    linecache.cache[NAME] = (len(source), None, source.splitlines(keepends=True), NAME)
    try:
        compile(source, NAME, "exec")
    except (SyntaxError, ValueError) as error:
        report(error)
        return "uncompiled"
    try:
        exec(compile(program, NAME if program == source else "caller.py", "exec"), names)
    except SystemExit as error:
        return "failed" if error.code else "finished"
    except BaseException as error:
        vars(builtins).update(BUILTINS)
        report(error)
        # A judge lacks the program's own files too.
        is_limit = isinstance(error, BROWSER_LIMITS) and not isinstance(error, FileNotFoundError)
        return "unsupported" if is_limit else "failed"
    return "finished"


def run(source: str, program: str, text: str) -> str:
    """Returns how the run ended."""
    reset(text)
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = NAME
    names = vars(main)
    restore = vars(builtins).update
    ending = execute(source, program, names)
    atexit._run_exitfuncs()
    restore(BUILTINS)
    flush()
    # Files that the program left open are written as they are freed.
    names.clear()
    sys.stdout = sys.stderr = sys.__stderr__
    gc.collect()
    return ending
