"""Keeps the layout of a template's source out of its HTML, so that templates can be indented and wrapped freely.

1. Indentation is dropped.
2. A line break straight after an opening tag, or straight before a closing tag, is dropped.
3. A line break within a tag, or beside a word, becomes a space.

Any other line break stays, and a browser reads it as a space. Jinja itself drops the one after a `{% ... %}`.
All this happens as a template is compiled, so it costs nothing in the browser and never touches a variable's value.
"""

import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, Token, TokenStream

# Stands for the Jinja code between two runs of HTML.
_CODE = "\0"
_INDENTATION = re.compile(r"(?m)^ +")
_OPENING_TAG = re.compile(r"(?P<tag><(?=[a-z\0])(?P<name>[a-z]*)[^>]*>)(?P<breaks>\n*)")
_BEFORE_CLOSING_TAG = re.compile(r"\n+(?=</)")
_BESIDE_WORD = re.compile(r"(?<=[^>\0\n])\n|\n(?=[^<\0\n])")
# A line break after these stays. Most have no closing tag, so it is not inside them. A browser drops the first line
# break in the last two, so one in the template protects one at the start of their text.
_KEEP_BREAK = {"base", "br", "hr", "img", "input", "link", "meta", "pre", "textarea"}


class Layout(Extension):
    """The Jinja extension that applies the three rules."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _INDENTATION.sub("", source)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        tokens = list(stream)
        html = _CODE.join(token.value for token in tokens if token.type == TOKEN_DATA)
        runs = iter(_join_lines(html).split(_CODE))
        for token in tokens:
            yield token._replace(value=next(runs)) if token.type == TOKEN_DATA else token


def _join_lines(html: str) -> str:
    html = _BEFORE_CLOSING_TAG.sub("", html)
    html = _OPENING_TAG.sub(_join_tag, html)
    return _BESIDE_WORD.sub(" ", html)


def _join_tag(found: re.Match[str]) -> str:
    keeps_break = found["name"] in _KEEP_BREAK or found["tag"].endswith("/>")
    return found["tag"].replace("\n", " ") + (found["breaks"] if keeps_break else "")
