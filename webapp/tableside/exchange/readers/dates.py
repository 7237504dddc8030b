"""Ranges that a spreadsheet took for dates: `1-2` comes back as `2-Jan`, `1/2/2025` or `45659`."""

from __future__ import annotations

import re

FIRST_SERIAL, _LAST_SERIAL = 40179, 54788  # the years 2010 to 2049, in days from 30 December 1899
_NAMES = (
    "jan jän ene gen|feb fév fev|mar mär mrz mrt maa|apr avr abr|may mai mei mag maj|jun juin giu|jul juil lug"
    "|aug aoû aou ago|sep set|oct okt out ott|nov|dec déc dez dic"
)
_MONTHS = {name: month for month, names in enumerate(_NAMES.split("|"), 1) for name in names.split()}
_MONTH = r"[^\W\d_]{3,9}\.?"
_NAMED = re.compile(rf"(?:(\d\d?)\.?[-/ ]?({_MONTH})|({_MONTH})[-/ ]?(\d\d?))(?:,?[-/ ](\d\d|\d{{4}}))?")
_ENDINGS = re.compile(r"|\.|t|v|r|uary|ruary|ch|il|e|y|ust|tember|ober|ember|uar|ruar|z|i|s|t\.|v\.|r\.|l\.")
_NUMERIC = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})|(\d\d?)/(\d\d?)|(\d\d)\.(\d\d)\.")
_TIME = re.compile(r"[ t](?:0?0|12):00(?::00)?(?:\.0+)?z?(?: am)?$")


def ranges_in(text: str) -> list[tuple[int, int]]:
    """The ranges that could have become this date, the likeliest first. Empty if it is no date."""
    if len(text) > 30:
        return []
    text = _TIME.sub("", text.lower())
    if named := _NAMED.fullmatch(text):
        month = _month(named[2] or named[3])
        return _ranges(month, int(named[1] or named[4]), named[5]) if month else []
    if numeric := _NUMERIC.fullmatch(text):
        parts = [part for part in numeric.groups() if part and part.isdecimal()]
        first, second, year = (*parts[1:], parts[0]) if len(parts[0]) == 4 else [*parts, ""][:3]
        month, day = sorted((int(first), int(second)))
        return _ranges(month, day, year) if 1 <= month <= 12 and day <= 31 else []
    if len(text) == 5 and text.isdecimal() and FIRST_SERIAL <= int(text) <= _LAST_SERIAL:
        from datetime import date

        day_of = date.fromordinal(date(1899, 12, 30).toordinal() + int(text))
        return _ranges(day_of.month, day_of.day, str(day_of.year))
    return []


def _month(word: str) -> int | None:
    return next((_MONTHS[word[:n]] for n in (4, 3) if word[:n] in _MONTHS and _ENDINGS.fullmatch(word[n:])), None)


def _ranges(one: int, other: int, year: str | None) -> list[tuple[int, int]]:
    """Return the ranges that a month, a day and a year may have come from, the likeliest first.

    The year may be a range's end: `6-40` fits no month, so a spreadsheet makes it the first of June 1940.
    """
    low, high = sorted((one, other or 100))
    by_year = [(high, int(year[-2:]) or 100)] if year and low == 1 else []
    by_year = [(start, end) for start, end in by_year if start < end]
    return [*by_year, (low, high)] if low == high else [(low, high), *by_year]
