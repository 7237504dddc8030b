"""Replacement functions for `re.sub` that escape one character, so that a wiki shows it as plain text."""

import re

_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def as_reference(found: re.Match[str], group: int = 0) -> str:
    """Escape the matched character as an HTML character reference."""
    return _NAMED.get(found[group], f"&#{ord(found[group])};")


def in_markdown(found: re.Match[str], group: int = 0) -> str:
    """Escape the matched character for Markdown.

    Only Markdown's own punctuation takes a backslash, since MkDocs would show one that stands before any other.
    """
    return f"\\{found[group]}" if found[group] in "\\`*_{}[]()>#+-.!|" else as_reference(found, group)
