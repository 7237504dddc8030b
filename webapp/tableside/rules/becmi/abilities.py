"""The modifier of an ability score, which the sequence adds to initiative, missiles, punches and some saves."""

from functools import cache

from tableside.content.library import library


@cache
def ability_modifier(score: int | None) -> int:
    """Return the modifier of an ability score, or 0 for a creature with no score."""
    return 0 if score is None else library().table("becmi/ability-modifiers").whole(score, "Modifier")
