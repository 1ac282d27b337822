"""The grades file never loses a row, or a correction made by hand."""

import pytest

from klondike_widget.course.grades import GradesFile
from klondike_widget.course.homework import Mark, read_homework
from klondike_widget.course.marking import Grade
from tests.course.classes import DOUBLE, RIGHT, mark, rows_in, set_up


class Table:
    def __init__(self, folder):
        self.path = folder / "grades.csv"
        self.homework = read_homework(set_up(folder, {}) / "homework.py")

    def save(self, file, *points):
        grade = Grade(file, [Mark(each, "No ♣.") for each in points], [])
        return GradesFile(self.path, self.homework).save(grade)[1]

    def lines(self):
        return self.path.read_text("utf-8-sig").splitlines()

    def edit(self, old, new):
        text = self.path.read_text("utf-8-sig")
        assert old in text
        self.path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


@pytest.mark.slow
def test_late_work_joins_the_rows_of_an_earlier_release(tmp_path):
    set_up(tmp_path, {"bob.py": RIGHT}, work="late")
    old = '"student","file","double","half","total","notes"\r\n"ann","ann.py",2,0.75,2.75,""\r\n'
    (tmp_path / "grades.csv").write_text(old, "utf-8-sig", newline="")
    assert mark(tmp_path, work="late") == 0
    assert [row["total"] for row in rows_in(tmp_path).values()] == ["2.75", "5"]


def test_marking_again_changes_only_what_marking_wrote(table):
    table.save("bob.py", 0, 0)
    table.save("ann.py", 0, 0)
    table.edit("ann.py,0,0,0,double: No ♣. • half: No ♣.", "ann.py,1,0,0,Saw her")
    table.edit("bob,bob.py,0,0,0", "Robert,bob.py,0,0,4")
    for double in 1, 0, 2:  # also after marking has once agreed with the correction
        assert "keeps your double and notes." in table.save("ann.py", double, 3)
        assert "keeps your student and total." in table.save("bob.py", 2, 3)
        assert table.lines()[1:] == ["ann,ann.py,1,3,4,Saw her", "Robert,bob.py,2,3,4,"]


def test_a_total_follows_the_marks_and_waits_for_a_missing_one(table):
    table.save("ann.py", 0, None)
    assert table.lines()[1] == "ann,ann.py,0,,,double: No ♣. • half (to check): No ♣."
    table.edit("0,,,", "0,1.5,1.5,")
    assert table.save("ann.py", 2, None) == " It was 1.5. The table keeps your half."
    assert table.lines()[1].startswith("ann,ann.py,2,1.5,3.5,")


def test_saving_one_row_adds_up_the_corrections_in_the_others(table):
    for file in "ann.py", "bob.py", "cat.py":
        table.save(file, 2, None if file == "cat.py" else 3)
    table.edit("ann.py,2,3,5", "ann.py,1,3,5")
    table.edit("bob.py,2,3,5", "bob.py,1,3,2")
    table.edit("cat.py,2,,", "cat.py,2,0.5,")
    table.save("dan.py", 2, 3)
    assert [line.split(",")[4] for line in table.lines()[1:]] == ["4", "2", "2.5", "5"]


@pytest.mark.slow
def test_the_page_and_the_shell_give_the_score_that_the_table_has(table, tmp_path, capsys):
    set_up(tmp_path, {"ann.py": DOUBLE, "bob.py": RIGHT})
    assert mark(tmp_path) == 0
    table.edit("ann.py,2,0,2", "ann.py,2,2.5,2")
    table.edit("bob.py,2,3,5", "bob.py,2,3,4")
    assert mark(tmp_path) == 0
    printed = capsys.readouterr().out
    for file, score in ("ann.py", "4.5 of 5"), ("bob.py", "4 of 5, set by hand"):
        assert f"{file}: {score}." in printed
        assert f"<b>{score}</b>" in (tmp_path / f"grades-feedback/{file}.html").read_text("utf-8")


def test_with_no_record_every_filled_cell_is_taken_for_a_correction(table):
    table.path.write_text("student,file,double,half,total,notes\nann,ann.py,1.0,,,\n")
    assert table.save("ann.py", 2, 3) == " The table keeps your double."
    assert table.lines()[1] == "ann,ann.py,1.0,3,4,"


@pytest.mark.parametrize(
    ("delimiter", "point", "encoding"), [(";", ",", "cp1252"), ("\t", ".", "utf-16")]
)
def test_it_is_read_as_a_spreadsheet_saves_it(table, delimiter, point, encoding):
    table.save("Zoë.py", 0.5, 0)
    lines = [
        "Term 1|||||",
        "Email|File|Half|Double|Total|Notes",
        f"z@x|Zoë.py|1{point}25|0{point}50|0{point}50|double: No ?. • half: No ?.",
        "|||||",
        "Mean||=AVERAGE(C3:C4)",
    ]
    table.path.write_text("\n".join(lines).replace("|", delimiter), encoding)
    assert table.save("Zoë.py", 1.5, 3) == " It was 1.75. The table keeps your half."
    assert table.save("zed.py", 2, 3) == ""
    lines[2:3] = f"z@x|Zoë.py|1{point}25|1{point}5|2{point}75|double: No ♣.", "|zed.py|3|2|5|"
    assert table.lines() == [line.replace("|", delimiter) for line in lines]


def test_a_name_is_one_row_however_its_accent_is_spelt(table):
    table.save("Zoë.py", 0, 0)
    assert table.save("Zoe\N{COMBINING DIAERESIS}.py", 2, 3) == " It was 0."
    assert [line[-7:] for line in table.lines()[1:]] == [",2,3,5,"]


def test_another_homeworks_file_is_left_alone(table):
    table.path.write_text("student,file,a_star,total,notes\nann,ann.py,4,4,\n")
    with pytest.raises(ValueError, match=r"is not this homework's.*give another --output"):
        table.save("ann.py", 2, 3)
    assert table.lines()[1] == "ann,ann.py,4,4,"
