"""Indents the templates in a folder with DjHTML, and reports lines that are too long.

    python indent_templates.py [--check] FOLDER

With --check it changes nothing, and also reports each template that it would have indented.
DjHTML only ever changes indentation, which render/_layout.py drops, so this cannot change a page.
"""

import argparse
import re
import sys
from pathlib import Path

from djhtml.modes import DjHTML

INDENT = 2
LONGEST_LINE = 200
_JINJA_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)
_BREAK = "\0"
# DjHTML does not indent a comment, or know an element whose name is a variable, so it is shown these in their place.
_DISGUISES = {"{#": "{{#", "#}": "#}}", "<{{": "<variable-{{"}


def indented(source: str) -> str:
    """The source of a template, with every line indented by its depth."""
    # DjHTML expects each Jinja tag to be on one line.
    text = _JINJA_TAG.sub(lambda tag: re.sub(r"\n *", _BREAK, tag[0]), source)
    for real, disguise in _DISGUISES.items():
        text = text.replace(real, disguise)
    text = DjHTML(text).indent(INDENT)
    for real, disguise in _DISGUISES.items():
        text = text.replace(disguise, real)
    return "\n".join(map(_unfolded, text.split("\n")))


def _unfolded(line: str) -> str:
    """Put back the line breaks within Jinja tags. Later lines hang under the first, except for a closing bracket."""
    first, *rest = line.split(_BREAK)
    margin = " " * (len(first) - len(first.lstrip()))
    return first + "".join(f"\n{margin}{'' if part.startswith((')', ']', '}')) else '   '}{part}" for part in rest)


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--check", action="store_true")
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    faults = []
    for path in sorted(options.folder.rglob("*.html")):
        source = path.read_text("utf-8")
        wanted = indented(source)
        if wanted != source and options.check:
            faults.append(f"{path}: the indentation is wrong. Run: python build.py format")
        elif wanted != source:
            path.write_text(wanted, "utf-8", newline="\n")
        for number, line in enumerate(wanted.split("\n"), 1):
            if len(line) > LONGEST_LINE:
                faults.append(
                    f"{path}:{number}: {len(line)} characters, and the most is {LONGEST_LINE}. Break the line."
                )
    print("\n".join(faults) or "The templates are in order.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
