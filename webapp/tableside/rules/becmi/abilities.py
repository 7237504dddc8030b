"""The modifier of an ability score, which the sequence adds to initiative, missiles, punches and some saves."""

from tableside.content._in_play import per_library
from tableside.content.library import library


@per_library
def ability_modifier(score: int | None) -> int:
    """Return the modifier of an ability score, or 0 for a creature with no score."""
    return 0 if score is None else library().table("becmi/ability-modifiers").whole(score, "Modifier")
