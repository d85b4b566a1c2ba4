#!/usr/bin/env python3
"""Exits with 42 if standard input keeps the problem's layout, alphabet and limits, and else with 43."""

import json
import re
import sys
from collections import deque
from collections.abc import Sequence

FORMAT = json.loads(r"""DESCRIPTION""")
LIMITS = FORMAT["limits"]
NUMBER = "(0|[1-9][0-9]{0,17})"
ANY = (0, 10**18)


def require(holds: object, what: str) -> None:
    if not holds:
        print(f"expected {what}", file=sys.stderr)
        sys.exit(43)


def within(value: int, bounds: Sequence[int], name: str) -> None:
    require(bounds[0] <= value <= bounds[1], f"{name} from {bounds[0]} to {bounds[1]}")


def next_line(lines: deque[str]) -> str:
    require(lines, "another line")
    return lines.popleft()


def numbers(lines: deque[str], *bounds: Sequence[int]) -> list[int]:
    line = next_line(lines)
    require(re.fullmatch(" ".join([NUMBER] * len(bounds)), line), f"{len(bounds)} numbers")
    values = [int(word) for word in line.split()]
    for index, value in enumerate(values):
        within(value, bounds[index], "a number")
    return values


def check_reach(rows: list[str]) -> None:
    """For a maze that is walled in and has no doors."""
    cells = {
        (r, c): symbol
        for r, row in enumerate(rows)
        for c, symbol in enumerate(row)
        if symbol != FORMAT["wall"]
    }
    reached = [at for at, symbol in cells.items() if symbol in FORMAT["starts"]]
    for r, c in reached:
        reached.extend(at for at in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)) if cells.pop(at, None))
    require(not set(cells.values()) & {FORMAT["item"], FORMAT["exit"]}, "a route")


def check_rows(rows: list[str], width: int) -> None:
    symbols = "".join(rows)
    require(width > 0 and all(len(row) == width for row in rows), f"rows of {width} cells")
    require(set(symbols) <= set(FORMAT["alphabet"]), f"only the symbols {FORMAT['alphabet']}")
    starts = sum(symbols.count(start) for start in FORMAT["starts"])
    if not LIMITS:
        require(starts > 0, "a start")
        return
    require(starts == len(FORMAT["starts"]), "one start")
    for side in len(rows), width:
        within(side, LIMITS["sides"], "a side")
    for name in "exit", "item":
        if FORMAT[name]:
            within(symbols.count(FORMAT[name]), LIMITS[f"{name}s"], f"a number of {name}s")
    if LIMITS["paired_letters"]:
        letters = sorted(filter(str.isalpha, symbols))
        first = FORMAT["letters"][: len(letters) // 2]
        require(
            first and letters == sorted(first + first.upper()),
            "a key and a door for each of the first letters",
        )
    if LIMITS["is_walled_in"]:
        border = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)
        require(set(border) <= {FORMAT["wall"], FORMAT["exit"]}, "a border of walls")
    if LIMITS["is_always_solvable"]:
        check_reach(rows)


def check_case(lines: deque[str]) -> None:
    deadline = [(1, ANY[1])] if FORMAT["layout"] == "timed" else []
    size = numbers(lines, LIMITS["sides"], LIMITS["sides"], *deadline)[:2]
    height, width = reversed(size) if FORMAT["is_width_first"] else size
    check_rows([next_line(lines) for _ in range(height)], width)
    if FORMAT["layout"] == "counted":
        held = next_line(lines)
        require(re.fullmatch("0|[a-z]+", held) and len(set(held)) == len(held), "distinct keys, or 0")
    if FORMAT["parts_cases"] and lines and not lines[0]:
        lines.popleft()


def check_edge_list(lines: deque[str]) -> None:
    height, width, kinds = numbers(lines, LIMITS["sides"], LIMITS["sides"], (1, len(FORMAT["letters"])))
    cell = ((1, height), (1, width))
    listed = set()
    for _ in range(numbers(lines, (0, FORMAT["most_edges"]))[0]):
        r1, c1, r2, c2, _ = numbers(lines, *cell, *cell, (0, kinds))
        require(
            abs(r1 - r2) + abs(c1 - c2) == 1 and (r1 + r2, c1 + c2) not in listed, "a new pair of neighbours"
        )
        listed.add((r1 + r2, c1 + c2))
    for _ in range(numbers(lines, LIMITS["items"])[0]):
        numbers(lines, *cell, (1, kinds))


def check_file(lines: deque[str]) -> None:
    layout = FORMAT["layout"]
    if layout == "rows":
        check_rows(list(lines), len(lines[0]))
        lines.clear()
    elif layout == "array":
        line = next_line(lines)
        require(re.fullmatch(r'\["[^"]*"(, ?"[^"]*")*\]', line), "an array of rows")
        rows = line.split('"')[1::2]
        check_rows(rows, len(rows[0]))
    elif layout == "edges":
        check_edge_list(lines)
    else:
        for _ in range(numbers(lines, LIMITS["cases"])[0] if layout == "counted" else 1):
            check_case(lines)
        while layout in ("timed", "terminated") and lines and lines[0] != "0 0":
            check_case(lines)
        if layout == "terminated":
            require(next_line(lines) == "0 0", "0 0")
    require(not lines, "the end of the input")


text = sys.stdin.buffer.read().decode("latin-1")
require(text.endswith("\n"), "a last newline")
check_file(deque(text[:-1].split("\n")))
sys.exit(42)
