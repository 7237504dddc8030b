"""A Markdown page's front matter, and whether it keeps the page from being published."""

import re
import tomllib
from collections.abc import Mapping

import yaml

from tableside.sitegen.edition.marks import NO, YES, is_secret

Front = Mapping[str, list[str]]
_FRONT = re.compile(r"\s*^(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
# MkDocs takes `key: value` at the top with no dashes, and Obsidian's Dataview `key:: value` anywhere.
_FIELD = re.compile(r"""^[ \t]*([\w-]+) *(?:::?|=) *["']?(\w+)["']? *$""", re.MULTILINE)
_ALLOWS = ("publish", "published", "dg-publish", "public", "share")
_FORBIDS = ("draft", "hidden", "unpublished")
_LABELS = ("tags", "tag", "cssclasses", "cssclass", "categories", "category", "visibility", "audience", "access")


def split(text: str) -> tuple[Front, str]:
    """Return a page's front matter, as each key's values, and its text with blank lines where that stood.

    Raises ValueError if the front matter cannot be read.
    """
    found = _FRONT.match(text)
    if not found or not re.search(r"^[\w\"' -]+[:=]", found[2], re.MULTILINE):
        return {}, text
    try:
        data = yaml.load(found[2], yaml.BaseLoader) if found[1] == "---" else tomllib.loads(found[2])
        front = {re.sub("[ _]", "-", str(key).lower()): _values(value) for key, value in data.items()}
    except (yaml.YAMLError, AttributeError, RecursionError) as error:
        raise ValueError(getattr(error, "problem", None) or "it is not a list of keys and values") from None
    return front, "\n" * found[0].count("\n") + text[found.end() :]


def _values(value: object) -> list[str]:
    if isinstance(value, dict):
        return [f"{key}: {each}" for key, inner in value.items() for each in _values(inner)]
    return [each for item in value for each in _values(item)] if isinstance(value, list) else [str(value).strip()]


def why_secret(front: Front, text: str) -> str:
    """Return the field that marks a page as secret, such as `publish: false`, or an empty string if none does."""
    fields = [(key.lower(), value) for key, value in _FIELD.findall(text) if value.lower() in YES | NO]
    fields += [(key, value) for key, values in front.items() for value in values]
    fields += [(key, "false") for key in _ALLOWS if front.get(key) == []]
    for key, value in fields:
        words = [value, *re.split(r"[,\s/]+", value)] if key in _LABELS else [value] * (key in ("title", "status"))
        if (
            ((is_secret(key) or key in _FORBIDS) and value.lower() not in NO)
            or (key in _ALLOWS and value.lower() in NO)
            or any(is_secret(word) or word.lower() in _FORBIDS for word in words)
        ):
            return f"{key}: {value}"[:60]
    return ""
