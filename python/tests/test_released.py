"""The names and signatures of release 25c9e9f. Later ones may add to them, and change none."""

import inspect
from operator import attrgetter

import pytest

import keydoor

READING = "format=None, goal=None, spend=None, rules=None, level=None, split_start=False"
LIMITS = "time_limit=None, memory_limit=None"
PARAMETERS = {
    "parse": f"text, *, {READING}, case=None",
    "parse_all": f"text, *, {READING}",
    "load": f"path, *, {READING}",
    "Maze.from_array": "array, legend, *, goal=None, spend=None, rules=None, split_start=False",
    "solve": f"maze, *, {LIMITS}",
    "solve_many": f"mazes, *, {LIMITS}, threads=None",
    "check": f"maze, *, allow=None, deny=None, {LIMITS}",
    "verify": "maze, route",
    "generate": "format, seed=1, *, size=None, keys=None, style='corridors', loops=0, solvable=True, cases=1",
    "validate": "text, format",
    "stress": "function, format, *, seed=1, runs=2000, timeout=10.0",
    **{f"{owner}.draw": "self, form='svg', *, view='route', title=''" for owner in ("Result", "Report")},
    **{f"{owner}.save": "self, path, *, view='route', title=''" for owner in ("Result", "Report")},
    **{f"{owner}.show": "self, *, view='route'" for owner in ("Result", "Report")},
}


@pytest.mark.parametrize("name", PARAMETERS)
def test_parameters_stay(name):
    released = inspect.signature(eval(f"lambda {PARAMETERS[name]}: None")).parameters
    current = inspect.signature(attrgetter(name)(keydoor)).parameters
    for index, parameter in enumerate(released.values()):
        assert current[parameter.name].default == parameter.default
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            assert list(current.values())[index].replace(annotation=parameter.empty) == parameter
    assert all(current[added].default is not inspect.Parameter.empty for added in current.keys() - released)


def test_attributes_stay():
    maze = keydoor.parse("A.@aA1", spend="a")
    result = keydoor.solve(maze)
    report = keydoor.check(maze)
    with pytest.raises(keydoor.ParseError) as caught:
        keydoor.parse("2 3\n0.1\n..")
    for value, name, attributes in [
        (maze, "Maze", "height width format goal file case level"),
        (result, "Result", "maze to_dict status answer output lower_bound route upper_bound treasures"),
        (
            report,
            "Report",
            "maze to_dict beatable par route has_softlock softlock findings has_error complete",
        ),
        (result.route[0], "Leg", "start moves"),
        (report.softlock, "Softlock", "moves route shortest"),
        (report.findings[0], "Finding", "code severity at message"),
        (
            keydoor.stress(lambda _: "", "boj1194"),
            "Failure",
            "verdict input expected actual traceback to_dict",
        ),
        (caught.value, "ParseError", "message line column remedy file"),
    ]:
        assert name in keydoor.__all__
        assert isinstance(value, getattr(keydoor, name))
        assert [attribute for attribute in attributes.split() if not hasattr(value, attribute)] == []
    assert isinstance(keydoor.__version__, str)


def test_errors_keep_their_bases():
    assert issubclass(keydoor.ParseError, ValueError)
    assert issubclass(keydoor.RouteError, ValueError)
    assert issubclass(keydoor.InternalError, RuntimeError)
    assert issubclass(keydoor.ReadingWarning, UserWarning)
