"""How a template's source is laid out does not reach its HTML, and the check refuses a badly laid out template."""

import subprocess
import sys

import pytest

from tableside.render.engine import environment
from tableside.sitegen.toolchain import SCRIPTS


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("<ul>\n  <li>One</li>\n  <li>Two</li>\n</ul>", "<ul><li>One</li>\n<li>Two</li></ul>"),
        ('<a href="x"\n   title="{{ 2 > 1 }}">\n  Go\n</a>, now', '<a href="x" title="True">Go</a>, now'),
        ("<p>\n  Two\n  words {{ 1 }}\n  more\n</p>", "<p>Two words 1 more</p>"),
        ("<p>\n  {% if true %}\n    <b>A</b>\n  {%- endif %} <i>B</i>\n</p>", "<p><b>A</b> <i>B</i></p>"),
        ('<{{ "td" }}>\n  Cell\n</{{ "td" }}>', "<td>Cell</td>"),
        ("<input>\n<b>Beside</b>", "<input>\n<b>Beside</b>"),
        ("<textarea>\n  {{ typed }}</textarea>", "<textarea>\n\n  One\n</textarea>"),
    ],
)
def test_indentation_and_wrapping_are_dropped(source, html):
    assert environment().from_string(source).render(typed="\n  One\n") == html


def indent(folder, *options):
    command = [sys.executable, SCRIPTS / "indent_templates.py", *options, folder]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_check_fails_until_a_template_is_indented(tmp_path):
    wanted = "<p>\n  {# Why. #}\n  {% if a %}\n    {{ f(1,\n       2) }}\n  {% endif %}\n</p>\n"
    flat = "\n".join(line.strip() for line in wanted.split("\n"))
    page = tmp_path / "page.html"
    page.write_text(flat)
    assert indent(tmp_path, "--check").returncode == 1
    assert page.read_text() == flat
    assert indent(tmp_path).returncode == 0
    assert page.read_text() == wanted
    assert indent(tmp_path, "--check").returncode == 0


@pytest.mark.parametrize(("length", "fails"), [(200, False), (201, True)])
def test_the_check_fails_on_a_line_of_over_200_characters(tmp_path, length, fails):
    (tmp_path / "page.html").write_text("<br>\n" + "x" * length + "\n")
    checked = indent(tmp_path, "--check")
    assert (checked.returncode == 1, "page.html:2: 201 characters" in checked.stdout) == (fails, fails)
