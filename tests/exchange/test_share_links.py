import base64
import json
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.content.tables import Cell, FollowUp, Row, Table
from tableside.exchange import ExchangeError
from tableside.exchange.share_links import MAX_LINK, MAX_UNPACKED, pack_link, unpack_link


def link_of(raw, version=1):
    data = raw if isinstance(raw, bytes) else json.dumps(raw).encode()
    return f"{version}.{base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip('=')}"


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.text(), min_size=1, max_size=5))
def test_a_link_gives_back_its_entries(texts):
    rows = tuple(Row((Cell(text),), n, n, (FollowUp("my/b", "1d4", -1),)) for n, text in enumerate(texts, 1))
    entries = [Table(id=f"my/{slug}", title="T", dice=f"1d{len(rows)}", rows=rows) for slug in "za"]
    assert unpack_link(pack_link(entries)) == entries


def test_a_link_of_version_1_opens():
    (table,) = unpack_link(
        "1.eNpFjDEOgCAQBP-y9TVQ8gwpjQUKxQWCiWDUEP7u0Wi1k53NNpT4wDREzh4G1a0pgFC5"
        "ShpYsYRjvwrM3ARSklaNRbir4OQ4o9On9K_sKWYheN7GlfIavb_axiKP"
    )
    assert (table.id, table.dice, table.rows[1].key) == ("my/sky", "1d2", "Sun")


GOOD = link_of({"a": {"title": "A", "rows": [["x"]]}})
REFUSED = {
    "empty": ("", "holds no table"),
    "cut short": (GOOD[:-6], "damaged"),
    "with more after it": (GOOD + "AAAA", "damaged"),
    "not Base64": ("1.<script>", "damaged"),
    "newer": (link_of({}, 3), "newer Tableside"),
    "too long": ("1." + "A" * MAX_LINK, "longer than"),
    "a bomb": (link_of(b" " * (10 * MAX_UNPACKED)), "unpacks to more than"),
    "deep": (link_of(b"[" * 100_000), "damaged"),
    "no mapping": (link_of([1]), "damaged"),
    "half a surrogate pair": (link_of({"a": {"title": "\ud800"}}), "damaged"),
    "an id in another pack": (link_of({"../maze/gems": {"title": "A"}}), "an id may hold only"),
    "a calculator": (link_of({"a": {"kind": "calculator", "title": "A", "module": "os"}}), "is none of"),
    "a table shown over and over": (link_of({"a": {"title": "A", "shows": ["my/a"] * 9999}}), "than the limit"),
    "too many effects": (link_of({"a": {"title": "A", "effects": [{}] * 51}}, 2), "50 effects at most"),
    "effects all over": (link_of({f"a{n}": {"title": "A", "effects": [{}] * 50} for n in range(21)}), "than the limit"),
    "endless dice": (link_of({"a": {"title": "A", "effects": [{"damage": "{L*L*L}d6"}]}}, 2), "cannot be read"),
    "a figure repeated": (
        link_of({"a": {"title": "A", "figures": {"x": "x" * 9999}, "effects": [{"note": "$x" * 9999}]}}, 2),
        "than the limit",
    ),
    "padded cells": (link_of({"a": {"title": "A", "columns": [""] * 200, "rows": [[]] * 5000}}), "than the limit"),
}


@pytest.mark.parametrize(("data", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_bad_link_is_refused(data, reason):
    with pytest.raises(ExchangeError, match=reason):
        unpack_link(data)
