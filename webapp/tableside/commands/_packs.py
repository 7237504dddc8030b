"""Checks the pack that a `--pack` option names."""

from tableside.content.entries import ContentError
from tableside.content.library import Library


def check_pack(pack: str, library: Library) -> None:
    """Refuse a pack that the library does not have, and name those that it has."""
    if pack not in library.packs:
        raise ContentError(f"There is no pack {pack!r}. The packs are {', '.join(library.packs)}.")
