"""The id of the pack that holds the user's own entries, and the ids of those entries."""

OWN = "my"
_PREFIX = f"{OWN}/"


def own_id(slug: str) -> str:
    return _PREFIX + slug


def is_own(entry_id: str) -> bool:
    return entry_id.startswith(_PREFIX)


def own_slug(entry_id: str) -> str:
    """Return the slug in the id of one of the user's entries. Any other id comes back whole."""
    return entry_id.removeprefix(_PREFIX)
