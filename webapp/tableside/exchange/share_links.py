"""Entries that travel inside a link: a version such as `1.`, and then their JSON, deflated, in URL-safe Base64.

The JSON maps slugs to the keys of our TOML format. The first entry is the one shared, and the rest are those that
it uses. A link comes from a stranger, so it is checked as strictly as a file, and under smaller limits.
"""

from __future__ import annotations

import binascii
import json
import re
import zlib
from collections.abc import Mapping, Sequence

from tableside.content._own import own_id
from tableside.content.entries import ContentError, Entry
from tableside.content.reading import read_entry
from tableside.content.writing import _needs_format_2, write_entry
from tableside.exchange.limits import MAX_CELLS, MAX_COLUMNS, MAX_NESTING, MAX_ROWS, MAX_TABLES, ExchangeError

VERSION = 2
MAX_LINK = 1_000_000
MAX_UNPACKED = 4_000_000
# Each of these is drawn in full, so a short link could otherwise ask for a page without end.
_MOST_LISTED = {"shows": 20, "marks": 200, "scales": 200, "routines": 200, "switches": 200}
# In the whole link, since each takes long to read and only two characters to write.
_MOST_EFFECTS_AND_ROUTINES = 1_000
_DAMAGED = "This link is damaged or cut short. Ask for it again, and copy all of it."
_BRACKET = re.compile(r'"(?:[^"\\]++|\\.|(?!))*+"?|[\[\]{}]', re.DOTALL)


def pack_link(entries: Sequence[Entry]) -> str:
    """The part of a link that follows `#`."""
    bodies = {entry.slug: write_entry(entry) for entry in entries}
    data = _packed(VERSION if any(map(_needs_format_2, entries)) else 1, bodies)
    if not data or _too_much(bodies):
        raise ExchangeError(f"{entries[0].title} is too large to travel in a link. Download it as a file instead.")
    return data


def unpack_link(data: str) -> list[Entry]:
    """The entries of a link, in pack `my`. Raises `ExchangeError` for anything that `pack_link` would not write."""
    if not data:
        raise ExchangeError("This link holds no table. The part after # is missing.")
    return _entries(_unpacked(data, VERSION))


def _packed(version: int, body: object) -> str:
    """Encode any JSON value for a link. Return an empty string if it would be past the limits."""
    raw = json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "replace")
    packed = binascii.b2a_base64(zlib.compress(raw, 9), newline=False).decode()
    data = f"{version}.{packed.rstrip('=').replace('+', '-').replace('/', '_')}"
    return "" if len(raw) > MAX_UNPACKED or len(data) > MAX_LINK else data


def _unpacked(data: str, newest: int) -> dict[str, object]:
    """Decode the JSON object that `_packed` encoded. Refuse a link that is damaged or of a version after `newest`."""
    if len(data) > MAX_LINK:
        raise ExchangeError(f"This link is longer than {MAX_LINK:,} characters, which is the limit.")
    found = re.fullmatch(r"(\d{1,6})\.(.*)", data, re.DOTALL)
    if found and int(found[1]) > newest:
        raise ExchangeError("This link was made by a newer Tableside. Reload the page to update, then open it again.")
    if not found or int(found[1]) < 1 or not re.fullmatch(r"[\w-]+", found[2], re.ASCII):
        raise ExchangeError(_DAMAGED)
    return _parsed(_inflated(found[2]))


def _entries(bodies: Mapping[str, object]) -> list[Entry]:
    if _too_much(bodies):
        raise ExchangeError("This link holds more tables, rows, columns, effects or notes than the limit.")
    try:
        return [read_entry(own_id(slug), body, slug[:40]) for slug, body in bodies.items()]
    except ContentError as error:
        raise ExchangeError(f"This link's table cannot be read. {error}") from None


def _inflated(packed: str) -> bytes:
    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(
            binascii.a2b_base64(packed.replace("-", "+").replace("_", "/") + "=="), MAX_UNPACKED + 1
        )
    except (binascii.Error, zlib.error):
        raise ExchangeError(_DAMAGED) from None
    if len(raw) > MAX_UNPACKED:
        raise ExchangeError(f"This link unpacks to more than {MAX_UNPACKED:,} bytes, which is the limit.")
    if not inflater.eof or inflater.unused_data:
        raise ExchangeError(_DAMAGED)
    return raw


def _parsed(raw: bytes) -> dict[str, object]:
    try:
        text = raw.decode()
        depth = 0
        for found in _BRACKET.finditer(text):
            depth += (found[0] in "[{") - (found[0] in "]}")
            if depth > MAX_NESTING:
                raise ExchangeError(_DAMAGED)
        bodies = json.loads(text)
        json.dumps(bodies, ensure_ascii=False).encode()  # half a surrogate pair could be neither shown nor saved
    except ValueError:
        raise ExchangeError(_DAMAGED) from None
    if not isinstance(bodies, dict) or not bodies:
        raise ExchangeError(_DAMAGED)
    return bodies


def _too_much(bodies: Mapping[str, object]) -> bool:
    def count(body: object, key: str, otherwise: int = 1) -> int:
        return len(value) if isinstance(body, dict) and isinstance(value := body.get(key), list) else otherwise

    sizes = [(count(body, "rows"), count(body, "columns")) for body in bodies.values()]
    slow = sum(count(body, key, 0) for body in bodies.values() for key in ("effects", "routines"))
    return (
        len(sizes) > MAX_TABLES
        or any(count(body, key) > most for body in bodies.values() for key, most in _MOST_LISTED.items())
        or sum(rows for rows, _ in sizes) > MAX_ROWS
        or max((columns for _, columns in sizes), default=0) > MAX_COLUMNS
        or sum(rows * columns for rows, columns in sizes) > MAX_CELLS
        or slow > _MOST_EFFECTS_AND_ROUTINES
        or sum(map(_most_growth, bodies.values())) > MAX_UNPACKED
    )


def _most_growth(body: object) -> int:
    """The most characters that an entry could gain as each `$name` in it becomes that figure."""
    figures = body.get("figures") if isinstance(body, dict) else None
    if not (isinstance(figures, dict) and figures):
        return 0
    return len(re.findall(r"\$\+?\w", str(body))) * max(len(str(each)) for each in figures.values())
