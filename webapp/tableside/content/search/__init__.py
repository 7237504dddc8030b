"""Search as you type, over titles, aliases, texts and cells."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from tableside.content import _compiled
from tableside.content.library import _books
from tableside.content.search.building import build_index
from tableside.content.search.inverted import FIELD, Index
from tableside.content.search.ranking import Hit, search

__all__ = ["COMPILED", "Hit", "Index", "build_index", "index", "search"]

COMPILED = "compiled/search.pickle"


@cache
def index() -> Index:
    """The index of the packs that ship with Tableside: compiled in the browser, built from the library elsewhere."""
    if compiled := _compiled.read_parts(COMPILED):
        (head, names, coded), texts = compiled
        fields = [b""] * (len(names) + len(coded) + len(texts))
        fields[0::3], fields[1::3], fields[2::3] = texts, names, coded
        return replace(Index.loads(head), documents=FIELD.encode().join(fields))
    return build_index(_books(), _books().packs)


def _in_parts(whole: Index) -> dict[str, bytes]:
    """Return the files in which the site ships an index, which `index` reads.

    One new word changes the codes of most others. So the entries' plain text, which stays as it was, is kept apart.
    """
    # Each document's lines run on into the next one's id and title, so every third field is plain text.
    fields = whole.documents.split(FIELD.encode())
    ids = ["", *(whole.document(number).id for number in range(len(whole)))]
    head = (replace(whole, documents=b"").dumps(), fields[1::3], fields[2::3])
    return _compiled.in_parts(COMPILED, head, zip(ids, fields[0::3], strict=True))
