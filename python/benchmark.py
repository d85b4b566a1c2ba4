"""Times the installed package on full-size BOJ 1194 mazes. Each figure is the least of several turns."""

import argparse
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import keydoor

TURNS = 15
STYLES = ["corridors", "rooms", "open", "chain"]
# A program in plain Python is slow, and needs a process for each maze.
MAZES_FOR_PROGRAM = 40


def least_seconds(works: dict[str, Callable[[], object]], turns: int = TURNS) -> dict[str, float]:
    """The works take turns, so that a busy moment of the machine does not favour one."""
    least = dict.fromkeys(works, float("inf"))
    for _ in range(turns):
        for name, work in works.items():
            start = time.perf_counter()
            work()
            least[name] = min(least[name], time.perf_counter() - start)
    return least


def answers_of(texts: list[str]) -> list[int | None]:
    return [keydoor.solve(keydoor.parse(text)).answer for text in texts]


def compare_with_command(texts: list[str]) -> None:
    command = shutil.which("keydoor", path=sysconfig.get_path("scripts")) or "keydoor"
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(number)) for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        arguments = [command, "solve", "--threads", "1", *(path.name for path in paths)]

        def run_command() -> bytes:
            return subprocess.check_output(arguments, cwd=folder)

        assert list(map(int, run_command().split())) == answers_of(texts)
        seconds = least_seconds(
            {
                "keydoor solve --threads 1": run_command,
                "parse and solve": lambda: answers_of(texts),
                "the same, reading each file": lambda: answers_of([path.read_text() for path in paths]),
            }
        )
    for name, elapsed in seconds.items():
        ratio = elapsed / seconds["keydoor solve --threads 1"]
        print(f"{name:32}{elapsed / len(texts) * 1e6:8.1f} us a maze, {ratio:.2f} times the command's")


def compare_threads(texts: list[str]) -> None:
    mazes = [keydoor.parse(text) for text in texts]
    seconds = least_seconds(
        {
            "a loop of solve": lambda: [keydoor.solve(maze) for maze in mazes],
            "solve_many, 1 thread": lambda: keydoor.solve_many(mazes, threads=1),
            "solve_many, 2 threads": lambda: keydoor.solve_many(mazes, threads=2),
        }
    )
    for name, elapsed in seconds.items():
        ratio = seconds["a loop of solve"] / elapsed
        print(f"{name:32}{elapsed / len(texts) * 1e6:8.1f} us a maze, {ratio:.2f} times as fast as the loop")


def compare_with_program(texts: list[str], program: Path) -> None:
    def run_all(*arguments: str) -> list[bytes]:
        return [subprocess.check_output([sys.executable, *arguments], input=text.encode()) for text in texts]

    assert list(map(int, run_all(str(program)))) == answers_of(texts)
    seconds = least_seconds(
        {"program": lambda: run_all(str(program)), "start": lambda: run_all("-c", "")},
        turns=3,
    )
    elapsed = seconds["program"] - seconds["start"]
    ratio = elapsed / least_seconds({"loop": lambda: answers_of(texts)})["loop"]
    print(f"{program.name:32}{elapsed / len(texts) * 1e6:8.1f} us a maze, {ratio:.0f} times parse and solve")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mazes", type=int, default=4000, help="how many mazes")
    parser.add_argument("--program", type=Path, help="a Python solution to time too, less Python's start")
    options = parser.parse_args()
    texts = [keydoor.generate("boj1194", seed, style=STYLES[seed % 4]) for seed in range(options.mazes)]
    compare_with_command(texts)
    compare_threads(texts)
    if options.program:
        compare_with_program(texts[:MAZES_FOR_PROGRAM], options.program)


if __name__ == "__main__":
    main()
