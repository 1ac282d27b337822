import csv
import io
import json
import os
import re
import signal
import subprocess
import sys

import pytest

from klondike_widget import Game, Position, Rules, explain, formats, search, solve, survey
from klondike_widget.hosts.command.arguments import main
from tests.formats.processes import posix_only
from tests.waiting import wait_until

DRAW_3 = Rules(3)
SEVEN, PUZZLE = Position.deal(7, DRAW_3), search.puzzle(7)
LOST = Position.parse("""
Rules: draw 1, no take-back
Foundations: KC KD 9H KS
1: <10H> <QH> JH
2: KH
3:
4:
5:
6:
7:
""")
CARDS = str(SEVEN).partition("\n")[2]
STUCK = """\
Rules: draw 3
Stock: <14>
Waste: <1> 4C 7H 9H
Foundations: AH AS
1: KC QH JS 10H 9S 8H
2: KH
3: 6H 5C 4H 3C 2D
4: <3> 8D
5: <3> QS JD
6: <3> QD
7: <5> 3H 2C"""
COMMAND = [sys.executable, "-m", "klondike_widget"]
PLAIN = os.environ | {"NUMBA_DISABLE_JIT": "1"}
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "env": PLAIN}


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """The exit code, the output and the errors of a command, which has no extra to use."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "tornado", None)

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def solved(run):
    def solved(*arguments, stdin=""):
        code, output, _ = run("solve", "--json", "--max-nodes", "50", *arguments, stdin=stdin)
        assert code == 0
        return [json.loads(line) for line in output.splitlines()]

    return solved


def test_solve_says_in_words_what_the_library_does(run):
    expected = f"Game #7, Draw 3: {solve(SEVEN)}\n"
    assert run("solve", "7", "--draw", "3") == (0, expected, "")
    assert "Unwinnable" in expected


def test_the_json_has_a_verdict_for_each_deal_and_a_line_that_wins(solved):
    won, lost, unknown = solved(str(PUZZLE), "Game #7 Draw 3", "1")
    assert (lost["deal"], lost["rules"], lost["verdict"]) == (7, "draw 3", "unwinnable")
    assert (unknown["verdict"], unknown["limit"], unknown["nodes"]) == ("unknown", "max_nodes", 50)
    game = Game(PUZZLE)
    game.play(won["moves"])
    assert (won["deal"], won["verdict"], game.is_won) == (None, "winnable", True)


@pytest.mark.slow
def test_explain_gives_the_cause_and_a_remedy_in_words_and_in_json(run):
    answer = json.loads(run("explain", "--json", "--seconds=inf", stdin=str(LOST))[1])
    why = explain(LOST, seconds=60)
    assert (answer["verdict"], answer["text"]) == ("unwinnable", str(why))
    assert answer["never_turned"] == [str(card) for card in why.never_turned] != []
    assert solve(LOST.swapped(*answer["swaps"][0])).verdict == "winnable"
    words = run("explain", "--seconds=inf", stdin=str(LOST))
    assert words == (0, f"A set position in standard input, Draw 1, no take-back: {why}\n", "")


@pytest.mark.slow
def test_hint_gives_the_move_and_its_reason_in_words_and_in_json(run, tmp_path):
    sentence = "Q♠ to column 2: turns up a card in column 5."
    (tmp_path / "stuck.txt").write_text(f"Stuck at move 40\n{STUCK}", encoding="utf-16")
    code, output, errors = run("hint", "stuck.txt", "--guesses=1")
    assert (code, output.splitlines()[0], errors.count("Skipped line 1")) == (0, sentence, 1)
    cards = STUCK.partition("\n")[2]
    answer = json.loads(run("hint", "-", "--json", "--draw=3", "--guesses=1", stdin=cards)[1])
    assert (answer["move"], answer["text"], answer["rules"]) == ("QS>2", sentence, "draw 3")
    assert answer["hindsight"].keys() == {"QS>2", "AS>3", "JS>6", "AH>7", "draw"}


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve --max-nodes=50", "explain --max-nodes=50", "hint"])
def test_no_answer_speaks_of_the_compiler_or_of_rule_tables(run, command):
    text = str(LOST).replace("no take-back", "no take-back, spaces own-0x11-fx2")
    code, output, errors = run(*command.split(), stdin=text)
    assert (code, errors) == (0, "")
    assert not re.search("(?i)compil|numba|python|own-", output)


def test_every_rule_has_an_option(solved):
    options = "--draw", "2", "--passes", "3", "--no-take-back", "--spaces", "any"
    (answer,) = solved("1", *options, "--build", "same suit")
    assert answer["rules"] == "draw 2, pass 1 of 3, no take-back, build same suit, spaces any"


@pytest.mark.parametrize(
    ("text", "deals"),
    [
        ("7", [7]),
        ("Game #1,234\n", [1234]),
        ("101,102,103", [101, 102, 103]),
        ("99-100,200", [99, 100, 200]),
        ("1,2,3\n4\n", [1, 2, 3, 4]),
        ("[7, 120]", [7, 120]),
        ("1,000\n20,000,000", [1000, 20_000_000]),
        ("7\n37\n", [7, 37]),
        ("3-5, 9 1..2\n", [3, 4, 5, 9, 1, 2]),
        ("999-1,000", [999, 1000]),
        ("deal\r\n1\r\n\r\n# the hard one\r\n12\r\n".encode("utf-16"), [1, 12]),
        ("Game #7\nGame #8 Draw 3\nhttps://example.org/?deal=9\n", [7, 8, 9]),
        ("Draw three\n7\n", [7]),
    ],
)
def test_a_list_of_deals_is_read_from_standard_input(solved, text, deals):
    assert [answer["deal"] for answer in solved(stdin=text)] == deals


@pytest.mark.parametrize(
    "text",
    [
        "deal,moves\n4,100\n1234,120\n",
        ",name,Deal\n0,a,4.0\n1,b,1234.0\n2,c,\n",
        'sep=;\r\nNote;DEAL;\r\n"two\r\nlines; or so";4,0;\r\n;;\r\n;1234;\r\n'.encode("utf-8-sig"),
        "My deals\n\nnote\tDeal number\nan easy one\t4\n\tGame #1,234\n".encode("utf-16"),
        '"deal"\n"4"\n"1,234"\n',
        "| deal | note |\n| --- | --- |\n| 4 | a |\n| 1234 | b |\n",
    ],
    ids=["plain", "pandas", "excel", "tabs and a title", "quoted", "markdown"],
)
def test_a_table_gives_its_deal_column(solved, text):
    assert [answer["deal"] for answer in solved(stdin=text)] == [4, 1234]


@pytest.mark.parametrize(
    "text",
    [
        *("Draw three\n7\n8", "Draw 3\ndeal,note\n7,a\n8,b", "Deal;Draw\n7;3\n8;3.0"),
        *("deal,rules\n7,draw 3\n8,Draw 3", "deal,draw_count\n7-8,3"),
    ],
)
def test_a_list_or_a_table_may_state_its_rules(solved, text):
    answers = [(answer["deal"], answer["rules"]) for answer in solved(stdin=text)]
    assert answers == [(7, "draw 3"), (8, "draw 3")]


def test_a_surveys_own_file_is_read_with_its_rules_and_positions(run, solved, tmp_path):
    rules = Rules(3, 2)
    deals = [7, search.puzzle(7, rules=rules)]
    result = survey(deals, rules, max_nodes=50, checkpoint=tmp_path / "rows.csv", progress=False)
    answers = [(each["deal"], each["rules"], each["verdict"]) for each in solved("rows.csv")]
    assert answers == [
        (deal, "draw 3, pass 1 of 2", row.verdict)
        for deal, row in zip([7, None], result, strict=True)
    ]
    assert run("survey", "rows.csv", "--max-nodes=50") == (0, f"{result}\n", "")


@pytest.mark.parametrize("form", ["own", "pysol", "solvitaire", "digits"])
def test_a_file_may_hold_a_position_in_any_form(solved, tmp_path, form):
    cards = str(SEVEN) if form == "own" else formats.write(SEVEN, form)
    (tmp_path / "deal").write_text(f"Deal\n{cards}")
    (answer,) = solved("deal", "--draw", "3")
    assert (answer["verdict"], answer["source"]) == ("unwinnable", "deal")


def test_digits_are_one_deal_to_a_line_also_with_spaces(solved):
    digits = formats.write(SEVEN, "digits").strip()
    spaced = " ".join(digits[start : start + 3] for start in range(0, 156, 3))
    other = formats.write(Position.deal(1), "digits").strip()
    for text, verdicts in (
        (spaced, ["unwinnable"]),
        (f"{other}\n{digits}", ["unknown", "unwinnable"]),
    ):
        assert [answer["verdict"] for answer in solved("--draw", "3", stdin=text)] == verdicts


def test_a_saved_game_is_solved_where_it_stands(run, tmp_path):
    game = Game(PUZZLE)
    game.play(solve(PUZZLE).moves)
    game.save(tmp_path / "won.klondike")
    heading = f"A set position in won.klondike after {game.move_count} moves, Draw 1: Already won"
    assert run("solve", "won.klondike")[1].startswith(heading)


def test_a_skipped_title_is_named(run):
    code, output, errors = run("solve", stdin=f"Harder than draw 1\n{SEVEN}")
    assert (code, "Unwinnable" in output) == (0, True)
    assert "standard input: Skipped line 1 ('Harder than draw 1')" in errors


def test_a_list_of_numbers_and_digits_loses_no_deal_and_no_title(run):
    digits = formats.write(SEVEN, "digits").strip()
    text = f"1\n2\n{digits} lost at move 3"
    code, output, errors = run("solve", "--json", "--max-nodes=1", stdin=text)
    assert (code, [json.loads(line)["deal"] for line in output.splitlines()]) == (0, [1, 2, None])
    assert "standard input: Skipped line 3 ('lost at move 3')" in errors


@pytest.mark.parametrize(
    ("arguments", "stdin", "code", "cause"),
    [
        ("solve 7 0", "", 2, "a deal number is a whole number from 1"),
        ("solve 9-1", "", 2, "the range '9-1' runs backwards"),
        ("survey 1-", "", 2, "the range '1-' has no end"),
        ("survey", "7\n9..\n", 2, "line 2: the range '9..' has no end"),
        ("solve --passes 2", str(SEVEN), 2, "you asked for 'Draw 3, 2 passes'"),
        ("solve seven", "", 2, "'seven' is no file, so it was read as text: "),
        ("solve 7.klondike", "", 1, "7.klondike: No such file"),
        ("solve", "", 2, "standard input: the text is empty"),
        ("solve", "1\n2\n3x\n4", 2, "standard input: line 3: "),
        ("solve", "100 200", 2, "could be one deal or several: write 100200"),
        ("solve --draw 1", str(SEVEN), 2, "under 'Draw 3', but you asked for 'Draw 1'"),
        ("solve 1,234", "", 2, "'1,234' could be one deal or several: write 1234 for one"),
        ("solve 123,456", "", 2, "or '123, 456' for several"),
        ("solve 5,1-1,500", "", 2, "'1,500' could be one deal or several"),
        ("solve", "1,100\n7,120\n", 2, "line 1: '1,100' could be one deal or several"),
        ("solve", "101,95\n107,88\n", 2, "line 1: these rows could be a list, or a table"),
        ("solve", "game,moves\n4,95\n", 2, "line 2: these rows could be a list, or a table"),
        ("solve", "1,95\n7,\n9,88\n", 2, "line 1: these rows could be a list, or a table"),
        ("solve", "1-2-3\n4", 2, "line 1: '1-2-3' is not a deal number"),
        ("solve", "deal,moves\n1,234,90\n", 2, "line 2: a row has 2 values, not 3"),
        ("solve", "deal\n4.5\n", 2, "line 2: '4.5' is not a deal number"),
        ("solve", "deal;x\n1.234;a\n", 2, "line 2: '1.234' could be a fraction"),
        ("solve", 'deal,note\n1,"a\n2,b\n', 2, "line 3: the table is damaged"),
        ("solve", "Deal,deal\n1,2\n", 2, "line 1: a table has one deal column"),
        ("solve", "deal,x\n#REF!,a\n7,b\n", 2, "line 2: 'REF!' is not a deal number"),
        ("solve", "deal,rules\n7,as at home\n", 2, "line 2: 'rules=as at home' is not a rule"),
        ("solve", "deal,verdict\n", 2, "the table has no deals"),
        ("solve --draw 1", "deal,rules\n7,draw 3\n", 2, "line 2: the text is played under"),
        ("solve", "Draw 3 please\n7\n8", 2, "line 1: 'Draw 3 please' names a rule"),
        ("solve", "Draw 3 please\ndeal,x\n7,8", 2, "line 1: 'Draw 3 please' names a rule"),
        ("solve --passes 2", f"Draw 3 please\n{CARDS}", 2, "such as 'Rules: Draw 3, 2 passes'"),
        ("solve", STUCK, 2, "run `klondike-widget hint FILE`"),
        ("hint", STUCK.replace("<14>", "<15>"), 2, "standard input: there are 53 cards, not 52"),
        ("hint --draw 1", STUCK, 2, "under 'Draw 3', but you asked for 'Draw 1'"),
        ("hint", f"{STUCK}\nQS>2", 2, "line 12: moves cannot follow unknown cards"),
        ("hint stuck.txt", "", 1, "stuck.txt: No such file"),
        ("solve 7 --draw 0", "", 2, "draw_count must be"),
        ("solve 7 --max-nodes 0.5", "", 2, "max_nodes must be"),
        ("--draw 3 solve 7", "", 2, "go after its name"),
        ("survey 1 -", str(SEVEN), 2, "a survey has one set of rules, here 'Draw 1'"),
        ("survey 1 --output no/rows.csv", "", 1, "rows.csv: No such file"),
    ],
)
def test_an_error_has_its_cause_and_its_code_and_no_output(run, arguments, stdin, code, cause):
    result = run(*arguments.split(), stdin=stdin)
    assert result[:2] == (code, "")
    assert cause in result[2]


def test_a_survey_prints_its_rate_and_takes_the_rules_of_its_positions(run):
    expected = survey([1, 7, 8], DRAW_3, max_nodes=50, progress=False)
    assert run("survey", "1", "7-8", "--draw=3", "--max-nodes=50") == (0, f"{expected}\n", "")
    summary = json.loads(run("survey", "--json", stdin=str(SEVEN))[1])
    assert (summary["rules"], summary["deals"], summary["unwinnable"]) == ("draw 3", 1, 1)


@pytest.mark.slow
@posix_only
def test_a_survey_goes_on_after_an_interrupt_and_after_a_kill(tmp_path):
    path = tmp_path / "rows.csv"
    options = ["--draw=3", "--max-nodes=20", f"--output={path}"]

    def deals():
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        return [int(row["deal"]) for row in csv.DictReader(lines)]

    def stopped_by(how):
        enough = len(deals()) + 300
        command = [*COMMAND, "survey", "1-1000000", *options]
        with subprocess.Popen(command, start_new_session=True, **PIPES) as process:
            try:
                wait_until(lambda: len(deals()) > enough)
            finally:
                os.killpg(process.pid, how)
            return process.communicate(timeout=60), process.returncode

    advice = "klondike-widget: interrupted. The same command goes on from here.\n"
    assert stopped_by(signal.SIGINT) == (("", advice), 130)
    stopped_by(signal.SIGKILL)
    before, last = deals(), max(deals()) + 5
    subprocess.run([*COMMAND, "survey", f"1-{last}", *options], check=True, **PIPES)
    assert (deals()[: len(before)], sorted(deals())) == (before, list(range(1, last + 1)))


@pytest.mark.slow
@posix_only
def test_a_reader_that_has_had_enough_ends_it_quietly():
    with subprocess.Popen([*COMMAND, "solve", "1-1000000", "--max-nodes=1"], **PIPES) as process:
        assert process.stdout.readline().startswith("Game #1, Draw 1: Unknown")
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == ("", 141)
