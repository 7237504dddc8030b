"""Keeps the layout of a template's source out of its HTML, so that templates can be indented and wrapped freely.

1. Indentation is dropped.
2. A line break straight after an opening tag, or straight before a closing tag, is dropped.
3. A line break within a tag, or beside a word, becomes a space.

Any other line break stays, and a browser reads it as a space. Jinja itself drops the one after a `{% ... %}`.
All this happens as a template is compiled, so it costs nothing in the browser and never touches a variable's value.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from jinja2.utils import import_string

if TYPE_CHECKING:
    from jinja2.ext import Extension
    from jinja2.lexer import Token, TokenStream

# Stands for the Jinja code between two runs of HTML.
_CODE = "\0"
_INDENTATION = r"(?m)^ +"
_OPENING_TAG = r"(?P<tag><(?=[a-z\0])(?P<name>[a-z]*)[^>]*>)(?P<breaks>\n*)"
_BEFORE_CLOSING_TAG = r"\n+(?=</)"
_BESIDE_WORD = r"(?<=[^>\0\n])\n|\n(?=[^<\0\n])"
# A line break after these stays. Most have no closing tag, so it is not inside them. A browser drops the first line
# break in the last two, so one in the template protects one at the start of their text.
_KEEP_BREAK = {"base", "br", "hr", "img", "input", "link", "meta", "pre", "textarea"}


def extension() -> type[Extension]:
    """The Jinja extension that applies the three rules."""
    # The build bundles every module that it sees imported. The browser never needs this one, so a string names it.
    base = import_string("jinja2.ext.Extension")
    return type("Layout", (base,), {"preprocess": staticmethod(_unindented), "filter_stream": staticmethod(_joined)})


def _unindented(source: str, *_names: str | None) -> str:
    return re.sub(_INDENTATION, "", source)


def _joined(stream: TokenStream) -> Iterator[Token]:
    """A template's tokens, with rules 2 and 3 applied to those that hold HTML."""
    tokens = list(stream)
    html = _CODE.join(token.value for token in tokens if token.type == "data")
    runs = iter(_join_lines(html).split(_CODE))
    for token in tokens:
        yield token._replace(value=next(runs)) if token.type == "data" else token


def _join_lines(html: str) -> str:
    html = re.sub(_BEFORE_CLOSING_TAG, "", html)
    html = re.sub(_OPENING_TAG, _join_tag, html)
    return re.sub(_BESIDE_WORD, " ", html)


def _join_tag(found: re.Match[str]) -> str:
    keeps_break = found["name"] in _KEEP_BREAK or found["tag"].endswith("/>")
    return found["tag"].replace("\n", " ") + (found["breaks"] if keeps_break else "")
