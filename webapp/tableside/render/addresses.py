"""Where things are in the site. Every address is relative to the site's root, which each page sets as its base."""

from tableside.content._own import OWN

OWN_CONTENTS = f"ref/{OWN}/"


def address(entry_id: str, row: int | None = None) -> str:
    """An entry's page, at one of its rows if `row` is an index."""
    pack, _, slug = entry_id.partition("/")
    if pack == OWN:
        return f"{OWN_CONTENTS}#{slug}" + ("" if row is None else f"/{row}")
    return f"ref/{entry_id}/" + ("" if row is None else f"#row-{row}")


def embed_address(entry_id: str) -> str:
    return f"embed/{entry_id}/"
