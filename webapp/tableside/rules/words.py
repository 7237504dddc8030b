"""Writing numbers, plurals and lists for sentences."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from tableside.content import markup


def mixed(number: Fraction | int) -> str:
    """A figure as the book would print it: `3`, `3/4`, `1 1/2`, `−2`."""
    units, part = (abs(number.numerator), 0) if number.denominator == 1 else divmod(abs(Fraction(number)), 1)
    digits = f"{units:,} {part}" if units and part else str(part) if part else f"{units:,}"
    return f"−{digits}" if number < 0 else digits


def decimal(number: Fraction | int, places: int = 2) -> str:
    """Write a number rounded to `places`, with no trailing zeros: `1,750`, `7.5`."""
    written = f"{float(number):,.{places}f}"
    return written.rstrip("0").rstrip(".") if places else written


def percent(chance: Fraction) -> str:
    """Write a chance as a whole percentage. It reads 0% or 100% only if it is exactly that."""
    return f"{min(max(round(chance * 100), chance > 0), 100 - (chance < 1)):d}%"


def counted(number: Fraction | int, noun: str, plural: str = "") -> str:
    """Write a number with its noun: `1 round`, `2 rounds`. `plural` is for a noun that does not just take an s."""
    return f"{mixed(number)} {noun if number == 1 else plural or noun + 's'}"


def _several(name: str, count: int) -> str:
    """Write a name with its count: `Orc ×4`, or just `Orc` for one."""
    return f"{name} ×{count:,}" if count > 1 else name


def one(noun: str) -> str:
    """Put the indefinite article before a noun: `a dwarf`, `an elf`."""
    return f"{'an' if noun[0] in 'AEIOUaeiou' else 'a'} {noun}"


def listed(words: Iterable[str], most: int | None = None) -> str:
    """Join words as `A, B and C`. If there are more than `most`, give the first few and how many more."""
    shown = list(words)
    if most is not None and len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def capital(text: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, it leaves the rest of the text alone."""
    return markup._capital(text)
