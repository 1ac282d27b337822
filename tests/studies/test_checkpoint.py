import csv
from concurrent.futures import ThreadPoolExecutor

import pandas
import pytest

from klondike_widget import NotationError, Position, Rules, search, survey
from klondike_widget.studies import survey_rows

RULES, NODES = Rules(3, take_back=False), 50
PUZZLE = search.puzzle(7, rules=RULES)
DEALS = [1, PUZZLE, 7, 10**20 - 1]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rows.csv"


@pytest.fixture
def run(path, monkeypatch):
    """A survey with a checkpoint. `run.solved` has the positions that the last one solved."""
    solve = survey_rows.solve

    def noting(position, **budget):
        run.solved.append(position)
        return solve(position, **budget)

    def run(deals=DEALS, rules=RULES, max_nodes=NODES, **options):
        run.solved = []
        options |= {"checkpoint": path, "executor": executor, "progress": False}
        return survey(deals, rules, max_nodes=max_nodes, **options)

    monkeypatch.setattr(survey_rows, "solve", noting)
    with ThreadPoolExecutor(1) as executor:
        yield run


def column(path, name):
    return [row[name] for row in csv.DictReader(path.read_text().splitlines())]


def untimed(result):
    return [row[:4] for row in result]


def test_the_same_call_solves_nothing_again_and_gives_the_same_rows(run, path):
    first, written = run(), path.read_bytes()
    assert {row.verdict for row in first} == {"winnable", "unwinnable", "unknown"}
    assert column(path, "verdict") == [row.verdict for row in first]
    assert (run(), run.solved, path.read_bytes()) == (first, [], written)


def test_only_new_deals_are_solved_and_the_file_keeps_those_not_asked_for(run, path):
    run([7, 1])
    assert [row.deal for row in run(iter([2, 1]))] == [2, 1]
    assert (run.solved, column(path, "deal")) == ([Position.deal(2, RULES)], ["7", "1", "2"])


def test_rows_are_in_the_file_before_the_survey_ends(path):
    def deals():
        yield from (7, 10)
        assert column(path, "deal") == ["7", "10"]
        raise KeyboardInterrupt

    assert survey(deals(), RULES, max_nodes=NODES, checkpoint=path).interrupted


def test_a_file_cut_short_anywhere_goes_on(run, path):
    whole, written = run([7, 10]), path.read_bytes()
    for length in range(len(written)):
        path.write_bytes(written[:length])
        assert untimed(run([7, 10])) == untimed(whole)
        assert len(run.solved) == 3 - max(1, written[: length + 1].count(b"\n"))
        assert column(path, "deal") == ["7", "10"]


@pytest.mark.parametrize("rules", [Rules(3, 2), Rules(1, build="same suit", spaces="any")])
def test_an_unknown_deal_is_tried_again_only_with_a_larger_budget(run, path, rules):
    assert run([1], rules).unknown == [1]
    for max_nodes, searches in (NODES, 0), (10, 0), (2 * NODES, 1), (2 * NODES, 0):
        result = run([1], rules, max_nodes)
        assert len(run.solved) == searches
        assert column(path, "nodes") == [str(result.rows[0].nodes)]


def test_a_rule_of_ones_own_is_told_from_another(run):
    queens, jacks = (Rules(spaces=lambda card, rank=rank: card.rank == rank) for rank in (12, 11))
    assert run([1], queens) == run([1], queens)
    assert run.solved == []
    with pytest.raises(NotationError, match="made under"):
        run([1], jacks)


def test_difficulty_is_kept_too(run, path):
    assert run([PUZZLE], difficulty=True) == run([PUZZLE], difficulty=True)
    assert column(path, "difficulty") == ["easy"]
    with pytest.raises(NotationError, match="has the columns"):
        run([PUZZLE])


@pytest.mark.parametrize(
    "saved",
    [
        {"encoding": "utf-8-sig", "lineterminator": "\r\n"},
        {"encoding": "utf-16", "quoting": csv.QUOTE_ALL},
        {"sep": ";", "decimal": ","},
        {"sep": "\t"},
        {"sep": "\t", "encoding": "utf-16"},
        {"index": True},
        {"header": ["Deal", "Verdict", "Move Count", "Nodes", "Seconds", "Rules"]},
        {"lineterminator": ",\n"},
        {"columns": ["rules", "seconds", "nodes", "move_count", "verdict", "deal"]},
    ],
)
def test_a_file_that_was_saved_again_in_another_style_goes_on(run, path, saved):
    first = run()
    pandas.read_csv(path, dtype={"deal": str}).to_csv(path, **{"index": False, **saved})
    assert (run([*DEALS, 10]).rows[:-1], len(run.solved)) == (first.rows, 1)
    assert len(column(path, "deal")) == 5


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("draw 3", "draw 1", "line 2: the file was made under 'Draw 1, no take-back', and this"),
        ("deal,", "name,", "but this file starts with 'name,"),
        ("rules", "rules,notes", "has the columns deal, .*, rules, but"),
        ("\n7,", "\n1.2E+19,", "line 3: a deal number is"),
        ("\n7,", "\n", "line 3: a row has 6 values, not 5"),
        ("deal,", "Week 3\ndeal,", "line 1: 'Week 3' would be lost"),
        ("unwinnable", "lost", "line 3: 'lost' is not a verdict"),
        ("unwinnable", "winnable", "line 3: move_count is a whole number, not ''"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_left_as_it_is(run, path, old, new, cause):
    run([1, 7])
    path.write_text(text := path.read_text().replace(old, new))
    with pytest.raises(NotationError, match=f"rows.csv: .*{cause}"):
        run([1, 7, 10])
    assert path.read_text() == text


def test_a_one_line_note_is_not_taken_for_a_half_written_line(run, path):
    path.write_text("my notes")
    with pytest.raises(NotationError, match="starts with 'my notes'"):
        run()
    assert path.read_text() == "my notes"
