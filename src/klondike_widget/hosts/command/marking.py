"""The subcommand `mark`: the files that it writes, and what it prints."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from ...course import grades, homework, marking, reports, submissions
from ...engine.limits import checked_seconds
from ...engine.words import counted, listed
from ...pictures.svg import printable


def run(options: Namespace) -> None:
    """Mark the model answers and then the class, and save each grade as it comes."""
    source, folder, output = Path(options.homework), Path(options.folder), Path(options.grades)
    seconds = checked_seconds("--load-seconds", options.load_seconds)
    if output.suffix.lower() != ".csv":
        raise ValueError(f"--output names a .csv file, not {output}")
    task = homework.read_homework(source)
    table = grades.GradesFile(output, task)
    puzzles, pages = (output.with_name(output.stem + end) for end in ("-puzzles.txt", "-feedback"))
    own = source, options.model or source, output, table.record, puzzles, pages
    done: list[marking.Grade] = []
    saved: dict[str, marking.Grade] = {}  # as the table has them, with any corrections

    def save(grade: marking.Grade) -> None:
        grade, remark = table.save(grade)
        saved[grade.file] = grade
        page = pages / f"{grade.file}.html"
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(reports.feedback_page(task, grade), encoding="utf-8")
        tqdm.write(printable(f"{grade.file}: {reports.score(task, grade)}.{remark}"))

    with TemporaryDirectory(ignore_cleanup_errors=True) as copy:
        names = [question.function for question in task.questions]
        work = list(submissions.ClassFolder(folder, Path(copy), names, own).submissions())
        if not work:
            raise ValueError(f"{folder} has no .py or .ipynb file to mark")
        marker = marking.Marker(task, marking.secret_numbers(task, puzzles), seconds)
        if options.model:
            [model] = marker.grades([submissions.alone(options.model)])
            if [mark.points for mark in model.marks] != [each.points for each in task.questions]:
                why = "\n".join(reports.losses(task, model))
                raise ValueError(f"the model answers get {reports.score(task, model)}:\n{why}")
        with closing(marker.grades(work)) as results:
            for grade in tqdm(results, "Marking", len(work), leave=False, unit="file"):
                save(grade)
                done.append(grade)
    for grade in [] if options.model else marking.leave_common_accidents(done):
        save(grade)
    print(f"Marked {counted(len(done), 'submission')}: grades in {output}, feedback in {pages}.")
    if left := sorted(f for f, g in saved.items() if any(m.points is None for m in g.marks)):
        print(printable(f"Empty cells are for you to check, and `notes` says why: {listed(left)}."))
    for question, *marks in zip(task.questions, *(g.marks for g in saved.values()), strict=True):
        if all(mark.points is None for mark in marks):
            raise ValueError(f"nobody could be marked on {question.name}: see the notes")
