"""The README's examples run, and a wrong example or link fails the build of the manual."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
LINK = re.compile(r"\]\((?!http)([^)#]*)(?:#([^)]*))?\)")


@pytest.mark.slow
def test_the_readmes_examples_run(tmp_path):
    examples = EXAMPLE.findall((ROOT / "README.md").read_text(encoding="utf-8"))
    assert examples
    subprocess.run([sys.executable, "-c", "\n".join(examples)], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "page",
    [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md"))],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_the_links_lead_somewhere_in_the_repository_too(page):
    for path, anchor in LINK.findall(EXAMPLE.sub("", page.read_text(encoding="utf-8"))):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.very_slow
@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```python\nprint(1 + 1)\n```", None),
        ("[Gone](gone.md)", "gone.md"),
        ("```python\n1 / 0\n```", "ExecutionError"),
        ("```{eval-rst}\n.. autofunction:: wrong.twice\n```", "Expected:"),
    ],
)
def test_a_fault_fails_the_build(text, complaint, tmp_path):
    (tmp_path / "docs").mkdir()
    for name in "docs/conf.py", "docs/manual.css":
        shutil.copy(ROOT / name, tmp_path / name)
    shutil.copytree(ROOT / "site_builder", tmp_path / "site_builder")
    (tmp_path / "wrong.py").write_text('def twice():\n    """>>> 2 * 2\n    5\n    """\n')
    (tmp_path / "docs/index.md").write_text(f"# Page\n\n{text}\n")
    command = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "docs", "out"]
    built = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert bool(built.returncode) == bool(complaint), built.stderr
    assert (complaint or "") in built.stdout + built.stderr
