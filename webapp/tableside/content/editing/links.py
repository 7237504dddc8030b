"""Links as people type them, `[[Gems]]`, and as they are kept, `[[basics/gems|Gems]]`."""

from __future__ import annotations

import re
from functools import cached_property

from tableside.content import markup
from tableside.content._own import is_own, own_id
from tableside.content.entries import Entry
from tableside.content.library import Library

_LINK = re.compile(r"\\.|\[\[(?P<name>[^\[\]|\n]{1,250})(?:\|(?P<label>[^\[\]\n]{1,300}))?\]\]")


def _loosely(name: str) -> str:
    """Normalise case, spaces, hyphens and underscores, so that a title equals its file's name or its anchor."""
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


def _awaited_ids(name: str) -> tuple[str, str]:
    """Return the two ids that a link may hold until an entry has this title.

    The second is used when the first is taken.
    """
    plain = own_id(markup.slugify(name))
    return plain, f"{plain}--{markup._checksum(_loosely(name))}"


def _awaited(name: str, library: Library) -> str:
    plain, apart = _awaited_ids(name)
    return apart if plain in library or plain in library._spent() else plain


class Links:
    """Converts links between their typed form, by title, and their stored form, by id.

    A title names the user's own table or other entry if there is one, else that of the first game that has it.
    """

    def __init__(self, library: Library) -> None:
        self.library = library

    @cached_property
    def _by_title(self) -> dict[str, str]:
        entries = self.library._outlines(Entry)
        entries.sort(key=lambda entry: (entry.kind != "table") if entry._is_own else 2)
        return {markup.fold(entry.title): entry.id for entry in reversed(entries)}

    @cached_property
    def _own_loosely(self) -> dict[str, str]:
        return {_loosely(title): each for title, each in self._by_title.items() if is_own(each)}

    def _is_id(self, name: str) -> bool:
        return bool(re.fullmatch(markup.ID, name)) and name.partition("/")[0] in self.library.packs

    def _target(self, name: str) -> str:
        if self._is_id(name):
            return name
        found = self._by_title.get(markup.fold(name)) or self._own_loosely.get(_loosely(name))
        return found or _awaited(name, self.library)

    def kept(self, typed: str) -> str:
        """Convert typed links to their stored form. An unknown title gets the id that awaits an entry of that title."""

        def resolved(link: re.Match[str]) -> str:
            name = (link["name"] or "").strip()
            if not name:
                return link[0]
            found = self.library.get(name) if self._is_id(name) else None
            return markup.link(self._target(name), link["label"] or (found.title if found else name))

        return _LINK.sub(resolved, typed) if "[[" in typed else typed

    def typed(self, kept: str) -> str:
        """Convert stored links to the shortest typed form that `kept` turns back into the same links."""

        def short(link: re.Match[str]) -> str:
            if not link["label"]:
                return link[0]
            found = self.library.get(link["name"])
            forms = [f"[[{link['label']}]]", *([f"[[{found.title}|{link['label']}]]"] if found else [])]
            return next((form for form in forms if self.kept(form) == link[0]), link[0])

        return _LINK.sub(short, kept) if "[[" in kept else kept
