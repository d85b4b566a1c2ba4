import pickle
from pathlib import Path

import numpy as np
import pytest

import keydoor

LEGEND = {0: ".", 1: "#", 2: "@", 3: "a", 4: "A", 5: "1"}
ROWS = [[3, 0, 2, 4, 5], [1, 1, 0, 1, 1]]
WATER = '[[rule]]\nmatch = { char = "~" }\nis = "wall"\n'


def answer(maze):
    return keydoor.solve(maze).answer


@pytest.mark.parametrize("text", ["a.@A1", b"a.@A1\r\n", "\ufeffa.@A1", "a.@A1".encode("utf-16")])
def test_text_is_taken_as_people_have_it(text):
    assert answer(keydoor.parse(text)) == 6


def test_options_change_the_reading():
    assert answer(keydoor.parse("a.@A1", goal="collect")) == 2
    assert answer(keydoor.parse("@aAA1")) == 4
    for spend in "a", "*", ["a"], {"a"}:
        assert answer(keydoor.parse("@aAA1", spend=spend)) is None
    assert keydoor.parse("@.a", format="aoc2019").format == "grid"
    assert answer(keydoor.parse("a...b\n..@..\nc...d", split_start=True)) == 4


def test_rules_are_a_path_or_a_text():
    Path("a=b.toml").write_text(WATER)
    for rules in WATER, "a=b.toml", Path("a=b.toml"):
        assert answer(keydoor.parse("@~1\n...", rules=rules)) == 4
    with pytest.raises(FileNotFoundError):
        keydoor.parse("@1", rules="missing.toml")
    with pytest.raises(keydoor.ParseError) as caught:
        keydoor.parse("@1", rules=WATER.replace("wall", "wal"))
    assert (caught.value.file, caught.value.line) == ("<rules>", 3)


def test_a_text_of_many_mazes():
    text = "1 2\n*X\n1 3\n*.X\n"
    assert [answer(maze) for maze in keydoor.parse_all(text)] == [1, 2]
    assert answer(keydoor.parse(text, case=2)) == 2
    with pytest.warns(keydoor.ReadingWarning, match="`case=N` picks another") as caught:
        assert answer(keydoor.parse(text)) == 1
    assert caught[0].filename == __file__


def test_load_finds_the_rules_beside_a_file():
    [maze] = keydoor.load(Path("examples/levels/softlocked.ldtk"), level="Hall")
    assert (maze.format, maze.level, maze.case) == ("ldtk", "Hall", 1)
    assert keydoor.check(maze).has_softlock
    with pytest.raises(FileNotFoundError):
        keydoor.load("missing.tmx")


def test_a_kind_that_no_maze_has_is_a_warning():
    with pytest.warns(keydoor.ReadingWarning, match='`spend=` names "z"'):
        keydoor.parse("a@A1", spend="z")


def test_an_error_has_its_place_and_a_remedy_in_pythons_words():
    Path("bad.txt").write_text("2 3\n0.1\n..")
    with pytest.raises(ValueError, match=r"^bad\.txt: line 3, column 3: this row has 2 cells") as caught:
        keydoor.load("bad.txt")
    assert (caught.value.file, caught.value.line, caught.value.column) == ("bad.txt", 3, 3)
    with pytest.raises(keydoor.ParseError, match="help: leave out `level=`") as caught:
        keydoor.parse("@1", level="Hall")
    assert (caught.value.file, caught.value.remedy) == (None, "leave out `level=`")


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">u2", "i4", "u4", ">i8", "u8", "O"])
def test_arrays_of_any_integer_type_and_layout(dtype):
    array = np.array(ROWS, dtype=dtype)
    expected = keydoor.parse("a.@A1\n##.##")
    layouts = [array, np.asfortranarray(array), array.repeat(2, axis=1)[:, ::2], array[::-1].copy()[::-1]]
    for layout in [*layouts, list(array), [list(row) for row in array], ROWS, tuple(map(tuple, ROWS))]:
        assert keydoor.Maze.from_array(layout, LEGEND) == expected
    assert keydoor.Maze.from_array(array.T, LEGEND).height == 5


@pytest.mark.parametrize("row", ["Title", "10...", "11111", "[...]", "<map.", "~~~~~", "```..", "  .  "])
def test_no_row_of_an_array_is_taken_for_anything_else(row):
    rows = [[ord(symbol) for symbol in line] for line in (row, "@...1")]
    legend = {value: chr(value) for values in rows for value in values}
    try:
        maze = keydoor.Maze.from_array(rows, legend)
    except keydoor.ParseError:
        assert not row.replace(".", "").isalnum()
    else:
        assert (maze.height, maze.width) == (2, 5)


@pytest.mark.parametrize(
    ("array", "legend", "error", "words"),
    [
        ([[2, 5], [0]], LEGEND, ValueError, "ragged: row 1 has 1 cells"),
        ([[2, 5], [0, 9]], LEGEND, ValueError, r"no value 9, which is at \[1, 1\]"),
        ([], LEGEND, ValueError, "no cells"),
        (np.zeros((3, 0), int), LEGEND, ValueError, "no cells"),
        ([2, 5], LEGEND, TypeError, "two dimensions"),
        (np.zeros((2, 2, 2), int), LEGEND, TypeError, "two dimensions"),
        (None, LEGEND, TypeError, "two dimensions"),
        ("@1", LEGEND, TypeError, "two dimensions"),
        (np.array(ROWS, float), LEGEND, TypeError, "holds a float"),
        (ROWS, ".#@aA1", TypeError, "legend must be a dict"),
        (ROWS, {**LEGEND, 5: 1}, TypeError, "symbol for 5 must be a string"),
        (ROWS, {**LEGEND, 5: "exit"}, ValueError, "one character"),
        (ROWS, {**LEGEND, 5: "\n"}, ValueError, "one character"),
        ([[0, 5]], LEGEND, keydoor.ParseError, "start"),
    ],
)
def test_a_bad_array_gets_a_clear_error(array, legend, error, words):
    with pytest.raises(error, match=words):
        keydoor.Maze.from_array(array, legend)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: keydoor.parse(Path("maze.txt")), TypeError, "`load` reads a file"),
        (lambda: keydoor.parse("@1", format="boj"), ValueError, "choose from boj1194"),
        (lambda: keydoor.parse("@1", goal="win"), ValueError, "choose from escape"),
        (lambda: keydoor.parse("@1", spend=1), TypeError, "spend must be"),
        (lambda: keydoor.parse("@1", rules={}), TypeError, "rules must be"),
        (lambda: keydoor.parse("@1", case=0), ValueError, "case must be"),
        (lambda: keydoor.load(3), TypeError, "path must be"),
        (lambda: keydoor.solve("@1"), TypeError, "`parse` makes one"),
        (lambda: keydoor.solve(keydoor.parse("@1"), time_limit=-1), ValueError, "time_limit"),
        (lambda: keydoor.solve(keydoor.parse("@1"), time_limit="1"), TypeError, "time_limit"),
        (lambda: keydoor.solve_many(keydoor.parse("@1")), TypeError, "iterable of Maze"),
        (lambda: keydoor.solve_many([], threads=0), ValueError, "threads"),
        (lambda: keydoor.check(keydoor.parse("@1"), deny="stuck"), ValueError, "softlock"),
        (lambda: keydoor.verify(keydoor.parse("@1"), None), TypeError, "route must be"),
        (lambda: keydoor.generate("boj1194", -1), ValueError, "seed"),
        (lambda: keydoor.generate("boj1194", keys=99), ValueError, "kinds of key"),
        (lambda: keydoor.stress("mine.py", "boj1194"), TypeError, "callable"),
    ],
)
def test_a_bad_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_game_names_its_maps_and_is_pickled_with_them(folder):
    [game] = keydoor.load("examples/game/tower.tmx")
    assert [Path(name).name for name in game.maps] == ["hall.tmx", "tower.tmx", "cellar.tmx"]
    report = keydoor.check(game)
    assert (report.findings[0].at, report.findings[0].map) == ((4, 4), game.maps[2])
    assert report.route[0].map == game.maps[0]
    saved = pickle.dumps(game)
    (folder / "examples/game/cellar.tmx").unlink()
    assert keydoor.verify(pickle.loads(saved), report.route) == report.par == 74
