"""Which library the rules read: the books, or a campaign's, in which the referee's versions stand in for some tables.

Inside `playing`, `library()` gives the campaign's library. A rule that is cached with `per_library` keeps its results
with the library that they came from, so they cannot outlast an edit or a change of campaign.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

if TYPE_CHECKING:
    from tableside.content.library import Library
    from tableside.content.tables import Table

P = ParamSpec("P")
T = TypeVar("T")
_MOST_CACHED = 2048


@dataclass
class InPlay:
    """`library` is `base` with versions standing in. `ids` has the ids of those versions and of the book's tables.

    `read` gathers the ids of the versions that the rules ask for.
    """

    base: Library
    library: Library
    ids: Collection[str]
    caches: dict[object, Callable[..., Any]] = field(default_factory=dict)
    read: set[str] = field(default_factory=set)


class Source:
    """Says what is in play. `current` is None for the books."""

    current: InPlay | None = None


_BOOKS = Source()
source = ContextVar("source", default=_BOOKS)


@contextmanager
def playing(chosen: Source) -> Iterator[None]:
    """Have the rules read whatever `chosen` has in play, which may change meanwhile."""
    token = source.set(chosen)
    try:
        yield
    finally:
        source.reset(token)


def by_the_book() -> AbstractContextManager[None]:
    """Have the rules read the books, whatever the campaign uses."""
    return playing(_BOOKS)


@contextmanager
def noting_versions() -> Iterator[Collection[str]]:
    """Gives the ids of the versions that are read inside. Rules start with empty caches there, so none is missed."""
    current, afresh = source.get().current, Source()
    afresh.current = current and InPlay(current.base, current.library, current.ids)
    with playing(afresh):
        yield afresh.current.read if afresh.current else ()


def in_play(entries: Library) -> Library:
    """Return the campaign's library with its versions standing in. Any other library comes back as it is."""
    current = source.get().current
    return current.library if current and current.base is entries else entries


def version_of(entry_id: str) -> Table | None:
    """Return the table in play for this id, if the campaign has chosen a version of it or it is such a version.

    Its title says whose it is. It is the book's table while the version cannot be used.
    """
    current = source.get().current
    return current.library.table(entry_id) if current and entry_id in current.ids else None


def per_library(rule: Callable[P, T]) -> Callable[P, T]:
    """Cache a rule's results, apart for each library that it may read. Use it in place of `functools.cache`."""
    of_books: Callable[..., T] = lru_cache(_MOST_CACHED)(rule)

    @wraps(rule)
    def cached(*args: P.args, **kwargs: P.kwargs) -> T:
        current = source.get().current
        if current is None:
            return of_books(*args, **kwargs)
        if rule not in current.caches:
            current.caches[rule] = lru_cache(_MOST_CACHED)(rule)
        result: T = current.caches[rule](*args, **kwargs)
        return result

    return cached
