"""The examples in the README and the manual are run, and their links lead somewhere."""

import doctest
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tableside.cli import main
from tableside.sitegen import manual

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    return [
        pytest.param(block, id=f"{page.stem}-{at}")
        for page in PAGES
        for at, block in enumerate(re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S))
    ]


@pytest.mark.parametrize("block", examples("console"))
def test_commands_print_what_is_shown(block, capsys):
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, _, shown = example.partition("\n")
        assert main(shlex.split(command)[1:]) == 0
        printed = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("block", examples("pycon"))
def test_python_gives_what_is_shown(block):
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "example", None, 0))
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("block", examples("python"))
def test_programs_run(block):
    # In a Python of its own, since an example may register a calculator.
    done = subprocess.run([sys.executable, "-c", block], cwd=ROOT / "webapp", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("block", examples("toml"))
def test_toml_parses(block):
    assert tomllib.loads(block)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("name", manual.PAGES)
def test_the_referees_pages_have_no_python(name):
    assert "```py" not in (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def test_every_picture_is_shown_and_described():
    shown = {
        page.parent / file: words
        for page in PAGES
        for words, file in re.findall(r"!\[(.*?)\]\((.*?)\)", page.read_text("utf-8"))
    }
    assert shown.keys() == set((ROOT / "docs" / "pictures").iterdir())
    assert all(shown.values())
