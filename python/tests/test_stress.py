import pickle
import signal
import sys

import pytest

import keydoor


def right(text, format="boj1194"):
    return [keydoor.solve(maze).output for maze in keydoor.parse_all(text, format=format)]


def test_a_right_function_passes_in_every_format(formats):
    for format in formats:
        assert keydoor.stress(lambda text, format=format: right(text, format), format, runs=30) is None
    assert keydoor.stress(lambda text: int(right(text)[0]), "boj1194", runs=30) is None


def test_a_wrong_answer_is_shrunk():
    failure = keydoor.stress(lambda text: right(text.replace("A", ".")), "boj1194")
    assert (failure.verdict, failure.input, failure.expected, failure.actual) == (
        "WA",
        "1 3\n0A1\n",
        "-1\n",
        "2",
    )
    assert failure.to_dict()["input"] == failure.input
    assert str(failure).startswith("WA: wrong answer")
    assert pickle.loads(pickle.dumps(failure)) == failure


def test_the_mistake_is_named_in_either_language():
    def ignores_doors(text):
        return right("".join("." if symbol.isupper() else symbol for symbol in text))

    english, korean = (keydoor.stress(ignores_doors, "boj1194", lang=lang) for lang in ("en", "ko"))
    assert english.mistake.code == korean.mistake.code == "doors-ignored"
    assert "through doors" in english.mistake.message and str(korean).startswith("WA: 틀렸습니다")
    assert keydoor.stress(lambda text: 7, "boj1194").mistake is None
    with pytest.raises(ValueError):
        keydoor.stress(ignores_doors, "boj1194", lang="xx")


@pytest.mark.parametrize("error", [IndexError("no wall"), RecursionError(), SystemExit(1)])
def test_an_exception_is_shrunk(error):
    def fears_walls(text):
        if "#" in text:
            raise error
        return right(text)

    failure = keydoor.stress(fears_walls, "boj1194")
    assert (failure.verdict, len(failure.input.split(maxsplit=2)[2].replace("\n", ""))) == ("RE", 3)
    assert "in fears_walls" in failure.traceback and type(error).__name__ in str(failure)


@pytest.mark.skipif(sys.platform == "win32", reason="there is no alarm signal")
def test_a_hang_is_ended():
    def hangs(text):
        while True:
            pass

    handler = signal.getsignal(signal.SIGALRM)
    assert keydoor.stress(hangs, "boj1194", timeout=0.05).verdict == "TLE"
    assert signal.getsignal(signal.SIGALRM) == handler


def test_ctrl_c_is_no_verdict():
    with pytest.raises(KeyboardInterrupt):
        keydoor.stress(lambda text: signal.raise_signal(signal.SIGINT), "boj1194")
