"""What a group's edition of the site changes for everyone who opens it. The plain site's edition changes nothing."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tableside.content._own import OWN

COMPILED = "compiled/edition.json"
PACK = "campaign"
# The packs that are in a referee's words, whose armour classes may be on either scale.
OWN_PACKS = (OWN, PACK)


class Edition(NamedTuple):
    """A group's name and settings.

    `choices` and `figures` are as in `RulesInForce`. `hidden` has the ids of the games that the group does not play.
    """

    name: str = ""
    choices: Mapping[str, str] = {}
    figures: Mapping[str, str] = {}
    hidden: Sequence[str] = ()

    @property
    def site_name(self) -> str:
        return self.name or "Tableside"

    def dumps(self) -> bytes:
        """Serialise the edition for the site.

        It is shipped apart from the packs, since the first roll does not wait for them.
        """
        return json.dumps(self).encode()


_file = Path(__file__).parent.parent / COMPILED
_editions = [Edition(*json.loads(_file.read_bytes())) if _file.exists() else Edition()]


def edition() -> Edition:
    return _editions[-1]


@contextmanager
def as_edition(chosen: Edition) -> Iterator[None]:
    """Have everything inside behave as it will in that edition's site."""
    _editions.append(chosen)
    try:
        yield
    finally:
        _editions.pop()
