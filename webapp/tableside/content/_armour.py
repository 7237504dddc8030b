"""Ascending armour class. Every stored and computed armour class descends; this turns it for showing and typing."""

# Unarmoured is 9 descending and 10 ascending, which books that give both print as `AC 9 [10]`.
_SUM = 19
# No descending armour class is worse than this.
WORST_DESCENDING = 10
# The limits of the armour class that a monster's entry is given, whether typed or imported.
LOWEST_ARMOUR_CLASS, HIGHEST_ARMOUR_CLASS = -20, 40


def turned(armour_class: int) -> int:
    """Convert an armour class from descending to ascending, or back."""
    return _SUM - armour_class
