import _thread
import os
import subprocess
import sys
import textwrap
from random import Random

import pytest

from klondike_widget import Position, Rules, solve
from klondike_widget.bitboards.moves import zeros
from klondike_widget.runtime.compiler import MachineCode
from klondike_widget.solver import usual
from tests.machine_code import compiled_and_plain
from tests.positions import endgame
from tests.solver.cases import EVERY_KIND_OF_RULES

START = """
from klondike_widget import Position, Rules, solve
from klondike_widget.solver import prepare
hard = Position.deal(36, Rules(3))
"""


def output(script, before="", wrapper=(), **environment):
    code = f"import sys\n{before}\n{START}{textwrap.dedent(script)}"
    done = subprocess.run(
        [*wrapper, sys.executable, "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split(), done.stderr


@pytest.mark.slow
def test_plain_and_compiled_agree_to_the_node_and_the_move():
    random = Random(1)
    positions = [endgame(random, rules, 25) for rules in EVERY_KIND_OF_RULES]
    positions += [Position.deal(deal, Rules(draw)) for deal in (1, 14, 321, 705) for draw in (1, 3)]
    fast, plain = compiled_and_plain(
        usual.MACHINE_CODE, lambda: [solve(position, max_nodes=25_000) for position in positions]
    )
    assert fast == plain
    assert len({result.verdict for result in fast}) == 3


def test_an_easy_deal_does_not_load_numba():
    words, _ = output("print(solve(Position.deal(3)).verdict, 'numba' in sys.modules)")
    assert words == ["winnable", "False"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "way", [{"before": "sys.modules['numba'] = None"}, {"NUMBA_DISABLE_JIT": "1"}], ids=str
)
def test_without_numba(way):
    script = "result = solve(hard); print(result.verdict, result.compiling, prepare())"
    assert output(script, **way) == (["unwinnable", "False", "False"], "")


@pytest.mark.slow
def test_a_broken_numba_gives_a_warning_and_a_plain_search(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('wrong NumPy')")
    words, warning = output(
        "print(prepare(), solve(hard).verdict)", f"sys.path.insert(0, {str(tmp_path)!r})"
    )
    assert words == ["False", "unwinnable"]
    assert "plain Python, as Numba failed: wrong NumPy" in warning


@pytest.mark.slow
def test_without_numba_no_thread_or_process_is_needed():
    script = """
        import _thread
        from klondike_widget.solver.solving import start_compiling
        sys.modules["threading"] = sys.modules["subprocess"] = _thread.start_new_thread = None
        print(start_compiling(), solve(hard).verdict, prepare())
        del sys.modules["threading"]  # Python looks for it as it exits
    """
    assert output(script, NUMBA_DISABLE_JIT="1") == (["None", "unwinnable", "False"], "")


@pytest.mark.slow
def test_the_first_search_does_not_wait_for_the_compiler_and_says_so(compiled):
    script = """
        from klondike_widget.runtime.compiler import _inside_numba
        with _inside_numba:
            first = solve(hard, max_nodes=4000)
            print(first.compiling, prepare(Rules(), seconds=0.05))
        print(prepare(Rules()))
        second = solve(hard, max_nodes=4000)
        print(second.compiling, first == second)
    """
    assert output(script)[0] == ["True", "False", "True", "False", "True"]


TINY = """
import os, sys
import helper
from helper import times
from klondike_widget.runtime.compiler import MachineCode

def scaled(number):
    return times(number)

def examples():
    return {scaled: (1,)}

CODE = MachineCode("the example", examples, [helper])
with open(os.path.join(os.path.dirname(__file__), "imports"), "a") as file:
    file.write("x")
"""


@pytest.fixture
def tiny(tmp_path):
    """Runs a tiny module compiled: its answer, 1 if it was compiled here, and helper processes."""
    (tmp_path / "tiny.py").write_text(TINY)
    (tmp_path / "helper.py").write_text("def times(number): return 2 * number")
    script = """
        from tiny import CODE, scaled
        from numba.core.event import install_recorder
        with install_recorder("numba:run_pass") as passes:
            assert CODE.prepare()
        print(CODE.run(scaled, 21), int(bool(passes.buffer)))
    """

    def run(before="", cache="cache", **options):
        (tmp_path / "imports").write_text("")
        before = f"sys.path.insert(0, {str(tmp_path)!r})\n{before}"
        words, warning = output(
            script, before, NUMBA_CACHE_DIR=cache and str(tmp_path / cache), **options
        )
        assert not warning
        return *map(int, words), len((tmp_path / "imports").read_text()) - 1

    return run


def zero_a_block(file):
    """As a crash of the machine can. The block begins in the machine code."""
    data = file.read_bytes()
    start = data.index(b"\x7fELF" if sys.platform == "linux" else b"") + 64
    file.write_bytes(data[:start] + bytes(4096) + data[start + 4096 :])


@pytest.mark.slow
def test_another_process_compiles_once(tiny):
    assert tiny() == (42, 0, 1)
    assert tiny() == (42, 0, 0)


@pytest.mark.very_slow
def test_it_compiles_again_after_an_edit_or_damage(tiny, tmp_path):
    assert tiny() == (42, 0, 1)
    [index], [code] = ((tmp_path / "cache").rglob(f"*.{kind}") for kind in ("nbi", "nbc"))
    index.write_bytes(index.read_bytes()[:-40])
    assert tiny() == (42, 0, 1)
    zero_a_block(code)
    assert tiny() == (42, 0, 1)
    assert tiny() == (42, 0, 0)
    (tmp_path / "helper.py").write_text("def times(number): return 10 * number")
    assert tiny() == (210, 0, 1)


@pytest.mark.very_slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs XDG_CACHE_HOME and setpriv")
def test_an_administrators_cache_serves_a_student_who_cannot_write_to_it(tiny, tmp_path):
    assert tiny(cache="") == (42, 0, 1)
    (tmp_path / "__pycache__").chmod(0o555)
    bound_by_permissions = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    home = tmp_path / "student"
    assert tiny(cache="", wrapper=bound_by_permissions, XDG_CACHE_HOME=str(home)) == (42, 0, 0)
    assert list(home.rglob("*.nbc"))  # so Numba did find the install closed


@pytest.mark.very_slow
def test_with_nowhere_to_write_it_compiles_once(tiny):
    before = "from numba.core.caching import CacheImpl; CacheImpl._locator_classes = []"
    assert tiny(before) == (42, 1, 0)


@pytest.mark.very_slow
@pytest.mark.parametrize(
    ("option", "sign"), [("_nrt", "NRT_incref"), ("no_cfunc_wrapper", "cfunc.")]
)
def test_numba_still_honours_its_undocumented_options(option, sign):
    numba = pytest.importorskip("numba")
    from klondike_widget.runtime.jit import UNDOCUMENTED_OPTIONS

    def code(**options):
        compiled = numba.njit(lambda numbers: numbers, **options)
        compiled.compile((numba.typeof(zeros(1)),))
        return compiled.inspect_llvm(compiled.signatures[0])

    advice = f"Numba changed its option {option}: see UNDOCUMENTED_OPTIONS in runtime/jit.py"
    try:
        with_option = code(**{option: UNDOCUMENTED_OPTIONS[option]})
    except KeyError:
        pytest.fail(advice)
    assert sign in code(), advice
    assert sign not in with_option, advice


def test_an_interrupt_while_starting_loses_nothing(monkeypatch):
    start = _thread.start_new_thread

    def interrupted(*arguments):
        monkeypatch.setattr(_thread, "start_new_thread", start)
        raise KeyboardInterrupt

    monkeypatch.setattr(MachineCode, "declared", {})
    monkeypatch.setattr(MachineCode, "_from_numba", lambda *_, **__: {abs: abs})
    monkeypatch.setattr(_thread, "start_new_thread", interrupted)
    code = MachineCode("the example", dict, [])
    with pytest.raises(KeyboardInterrupt):
        code.prepare()
    assert not code.is_compiling
    assert code.prepare()


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_process_forked_during_loading_gets_its_own_compiled_code(compiled):
    script = """
        import logging, os, time
        from klondike_widget.runtime.compiler import is_compiling
        solve(hard, max_nodes=4000)
        while is_compiling() and "numba" not in sys.modules:
            time.sleep(0.001)
        if os.fork():
            os.wait()
        else:
            print(prepare(Rules()), solve(hard).verdict)
    """
    assert output(script)[0] == ["True", "unwinnable"]
