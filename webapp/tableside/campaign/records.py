"""A kind of stored data, with its format version."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Generic, TypeVar

from tableside.campaign.codec import to_data
from tableside.errors import TablesideError

T = TypeVar("T")
MAX_NESTING = 100
_ALL_BUT_BRACKETS = re.compile(r"""(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++""", re.DOTALL)


class UnreadableError(TablesideError):
    """Stored data is damaged."""


class TooNewError(UnreadableError):
    """Stored data was written by a later version of Tableside."""


def read_json(text: str) -> Any:
    """`json.loads`, but deep nesting is a ValueError: in the browser it would overflow the stack and end Python."""
    if text.count("[") + text.count("{") > MAX_NESTING:
        depths = accumulate(1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
        if any(depth > MAX_NESTING for depth in depths):
            raise ValueError(f"it is nested more than {MAX_NESTING} deep")
    return json.loads(text)


def _write_json(data: object, indent: int | None = None) -> str:
    """Serialise data as JSON, compactly unless `indent` is given.

    Letters stay as they are, since escapes triple their size. Only half a surrogate pair, which no file can hold, is
    escaped.
    """
    text = json.dumps(data, ensure_ascii=False, indent=indent, separators=(",", ": " if indent else ":"))
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


@dataclass(frozen=True, eq=False)
class Record(Generic[T]):
    """A kind of data, stored as `{"version": N, "data": ...}`. Declare it at the top level of a module in `campaign`.

    `name` is its key and never changes; `title` names it in messages. `migrations[n]` turns the data of version n into
    that of n + 1. A record that is `per_campaign` is kept once for each campaign. Those of them that are `undoable`
    are the campaign's state, which is written only inside `history.change`.
    """

    name: str
    title: str
    version: int
    default: Callable[[], T]
    load: Callable[[Any], T]
    dump: Callable[[T], Any] = to_data
    migrations: Mapping[int, Callable[[Any], Any]] = field(default_factory=dict)
    per_campaign: bool = False
    undoable: bool = False

    def dumps(self, value: T) -> str:
        return _write_json({"version": self.version, "data": self.dump(value)})

    def loads(self, text: str) -> T:
        try:
            stored = read_json(text)
            version, data = stored["version"], stored["data"]
            if type(version) is not int or version < 1:
                raise ValueError(f"its version is {version!r:.20}")
            if version > self.version:
                raise TooNewError(f"A newer Tableside saved {self.title} (format {version}). Update this one.")
            for earlier in range(version, self.version):
                data = self.migrations[earlier](data)
            return self.load(data)
        except TooNewError:
            raise
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError, TablesideError) as error:
            raise UnreadableError(f"The saved copy of {self.title} cannot be read: {str(error).rstrip('.')}.") from None
