"""Chooses a table's dice, and says where its rows do not fit them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tableside.content import spans
from tableside.content.checks import coverage_of
from tableside.dice import DiceError
from tableside.dice.expression import _parse_notation
from tableside.dice.limits import MAX_SIDES
from tableside.dice.outcomes import outcomes
from tableside.exchange.drafts import Draft, DraftRow, Report, quoted
from tableside.exchange.limits import ExchangeError

_USUAL = (6, 4, 8, 10, 12, 20, 100, 3, 2, 30, 1000)
_WITH_MODIFIERS = ("2d6", "1d6", "1d8", "1d10", "1d12", "1d20", "3d6", "2d8", "2d10", "1d4", "1d100")
_AS_DIGITS = {"1d6*10+1d6": "d66", "(1d6*10)+1d6": "d66", "1d6*100+1d6*10+1d6": "d666"}
_LISTED = 2000


def fit(draft: Draft, report: Report) -> None:
    """Settle `draft.dice` and `draft.several`, and warn of gaps, overlaps and rows out of reach."""
    if draft.dice in ("d66", "d666") and _covers_one_die(draft.rows, int(draft.dice[1:])):
        # The readers take `1d66` for `d66`, as most writers mean it. Only the rows show that it has 66 sides.
        draft.dice = f"1{draft.dice}"
    named = draft.dice = _AS_DIGITS.get(draft.dice.replace(" ", ""), draft.dice)
    fault = _fault(named) if named else ""
    if not fault and not draft.sure_of_dice and len(draft.rows) > 1:
        _close_thresholds(draft, report)
        _widen_single_rolls(draft, report)
    if fault:
        draft.dice = _inferred(draft)
        report.warn(draft.place, f"{quoted(named)} cannot be rolled ({fault}), so {draft.dice} is rolled.")
    elif not named:
        draft.dice = _inferred(draft)
        if draft.sure_of_dice or not re.fullmatch(r"1d\d+", draft.dice):
            report.warn(draft.place, f"no dice are named, so {draft.dice} was chosen to fit the rows.")
    elif not draft.sure_of_dice and (better := _better(draft)):
        draft.dice = better
        if not re.fullmatch(r"1d(\d)\1", named):
            report.warn(draft.place, f"{named} does not fit the rows, {_extent(draft.rows)}, so {better} is rolled.")
    if draft.across and _fault(draft.across):
        report.warn(draft.place, f"the second die, {quoted(draft.across)}, cannot be rolled, and was left out.")
        draft.across = ""
    check(draft, report)


def _close_thresholds(draft: Draft, report: Report) -> None:
    """Close the ranges of a table whose rows are all open-ended, such as `up to 25`, `up to 85` or `1+`, `26+`.

    Each row then stops where its neighbour starts.
    """
    rows = sorted(draft.rows, key=lambda row: _ends([row]))
    if len(set(_ends(rows))) < len(rows) or draft.several:
        return
    if all(row.low is None for row in rows):
        for row, top in zip(rows[1:], _ends(rows), strict=False):
            row.low = top + 1
    elif all(row.high is None for row in rows):
        for row, bottom in zip(rows, _ends(rows)[1:], strict=False):
            row.high = bottom - 1
    else:
        return
    report.warn(draft.place, "every row has an open end, so each was read as stopping at the next.")


def _widen_single_rolls(draft: Draft, report: Report) -> None:
    """Widen single rolls into ranges, if they are the ranges' tops (`25`, `85`, `100`) or bottoms (`1`, `26`, `86`)."""
    rolls = [row.low for row in draft.rows if row.low is not None and row.low == row.high]
    if len(set(rolls)) < len(draft.rows) or rolls not in (sorted(rolls), sorted(rolls, reverse=True)):
        return
    rows, rolls = sorted(draft.rows, key=lambda row: row.low or 0), sorted(rolls)
    if not draft.dice and (rolls[-1] not in _USUAL or _digit_dice(rolls) or rolls[-1] - rolls[0] < len(rolls)):
        return
    totals = _totals(draft.dice or f"1d{rolls[-1]}")
    faces = [bisect_left(totals, roll) for roll in rolls]
    if faces[-1] == len(totals) or any(totals[face] != roll for face, roll in zip(faces, rolls, strict=True)):
        return
    # A table that only lacks some rows has long runs with no jump.
    jumps = sum(later - earlier > 1 for earlier, later in pairwise([-1, *faces, len(totals)]))
    may_be_tops, may_be_bottoms = rolls[-1] == totals[-1], faces[0] == 0
    if jumps < max(min(2, len(rolls) - 1), len(rolls) / 3) or 3 * len(rolls) > 2 * len(totals):
        return
    if not (may_be_tops or (may_be_bottoms and jumps > 1 and not _better(draft))):
        return
    tops = may_be_tops and not (may_be_bottoms and len(rolls) > 3 and all(roll % 5 == 1 for roll in rolls[:-1]))
    reading = f"the {'top' if tops else 'bottom'} of each row’s range"
    if may_be_tops != may_be_bottoms and 4 * len(rolls) <= len(totals):
        report.warn(draft.place, f"each row has one number, which was read as {reading}.")
    elif report._prefers("rolls", draft.place, usual=reading, other="single rolls, with rows missing"):
        return
    for at, row in enumerate(rows):
        if tops:
            row.low = totals[faces[at - 1] + 1 if at else 0]
        else:
            row.high = totals[faces[at + 1] - 1 if at + 1 < len(rows) else -1]


def _fault(dice: str) -> str:
    try:
        _parse_notation(dice)
    except DiceError as error:
        return error.reason.rstrip(".")
    return ""


def _ends(rows: Sequence[DraftRow]) -> list[int]:
    return [end for row in rows for end in (row.low, row.high) if end is not None] or [1]


def _extent(rows: Sequence[DraftRow]) -> str:
    return f"which run from {min(_ends(rows))} to {max(_ends(rows))}"


def _is_open(rows: Sequence[DraftRow]) -> bool:
    return any(row.low is None or row.high is None for row in rows)


def _covers_one_die(rows: Sequence[DraftRow], sides: int) -> bool:
    """Whether the rows run from 1 to `sides` with no gap."""
    ranges = sorted((row.low or 1, row.high or sides) for row in rows)
    joined = all(low <= high + 1 for (_, high), (low, _) in pairwise(ranges))
    return joined and (min(_ends(rows)), max(_ends(rows))) == (1, sides)


def _inferred(draft: Draft) -> str:
    ends = _ends(draft.rows)
    low, high = min(ends), max(ends)
    if high - low >= MAX_SIDES:
        raise ExchangeError(f"the rows from {draft.place} on need a die of over {MAX_SIDES:,} sides, the largest.")
    if _is_open(draft.rows):
        near = {dice: _distance(_totals(dice), low, high) for dice in _WITH_MODIFIERS}
        best = min(near, key=near.__getitem__)
        if near[best] <= max(3, (high - low) / 2):
            return best
    if digits := _digit_dice(ends):
        return digits
    if low == 1:
        return f"1d{100 if 95 <= high < 100 and len(draft.rows) < high / 2 else high}"
    if 2 <= low <= 10 and high % low == 0 and high // low in _USUAL[:6]:
        return f"{low}d{high // low}"
    if low > 1 and high in _USUAL and low <= high / 2:
        return f"1d{high}"
    return f"1d{high - low + 1}{low - 1:+}"


def _distance(totals: Sequence[int], low: int, high: int) -> float:
    """Score how badly some dice's totals fit rows from `low` to `high`. Lower is better.

    Open ends hide how far a table reaches, so its middle counts for more than its width.
    """
    return abs(totals[0] + totals[-1] - low - high) + abs(totals[-1] - totals[0] - high + low) / 4


def _digit_dice(ends: list[int]) -> str:
    """Return dice that are read as digits, such as d66, if the rows' ends fit them, or else an empty string."""
    low, high = str(min(ends)), str(max(ends))
    if low not in ("11", "111") or len(high) != len(low) or not set(high) <= set("3468"):
        return ""
    if not all("1" <= digit <= most for end in ends for digit, most in zip(str(end), high, strict=True)):
        return ""
    if set(high) == {"6"}:
        return f"d{high}"
    return "+".join(f"1d{sides}*{10**power}".removesuffix("*1") for power, sides in reversed([*enumerate(high[::-1])]))


def _better(draft: Draft) -> str:
    """Return dice that fit the rows if the named ones are plainly a slip, or else an empty string.

    Rows that are a little out of reach are no slip, since they may be meant for a modifier.
    """
    if draft.modified or _is_open(draft.rows):
        return ""
    ends, totals, inferred = _ends(draft.rows), _totals(draft.dice), _inferred(draft)
    low, high = min(ends), max(ends)
    if inferred == draft.dice or (low, high) == (totals[0], totals[-1]):
        return ""
    if _digit_dice(ends) or (low, high) == (totals[0] - 1, totals[-1] - 1) == (0, high):
        return inferred
    usual = bool(re.fullmatch(r"\d+d\d+", inferred)) and int(inferred.partition("d")[2]) in _USUAL[:7]
    one_die = bool(re.fullmatch(r"1d\d+|d66", draft.dice))
    beyond = high > totals[-1] and ((low == 1 and one_die) or (usual and high > 1.5 * totals[-1]))
    within = usual and (high <= totals[-1] / 2 or (high == totals[-1] and one_die and low in (2, 3) and high != 20))
    return inferred if beyond or (within and (low == 1 or not inferred.startswith("1d"))) else ""


@lru_cache(maxsize=64)
def _totals(dice: str) -> Sequence[int]:
    """What the dice can give. Very wide or exploding dice are taken to give everything between their ends."""
    parsed = _parse_notation(dice)
    low = -(10**9) if parsed.minimum is None else parsed.minimum
    high = 10**9 if parsed.maximum is None else parsed.maximum
    if high - low < _LISTED and not re.fullmatch(r"\d+d\d+(?:[-+]\d+)?", dice):
        try:
            return outcomes(parsed)
        except DiceError:
            return range(low, high + 1)
    return range(low, high + 1)


def check(draft: Draft, report: Report) -> None:
    """Warn of gaps, overlaps and rows that the dice cannot reach. Clear `draft.several` if no rows overlap."""
    rows, dice = draft.rows, draft.dice
    totals = _totals(dice)
    if _parse_notation(dice).maximum is None:
        totals = range(totals[0], max(totals[0], *_ends(rows)) + 1)
    found = coverage_of(totals, [(row.low, row.high) for row in rows])
    after = {row.low: row for row in rows}
    before = {row.high: row for row in rows}
    for low, high in found.gaps:
        earlier, later = before.get(low - 1), after.get(high + 1)
        sides = ", then ".join(spans.label(row.low, row.high) for row in (earlier, later) if row)
        where = f"rows {sides}" if earlier and later else f"the dice are {dice}"
        report.warn((later or earlier or draft).place, f"a gap: no row covers {_listed(low, high)} ({where}).")
    for low, high, first, second in found.overlaps:
        same = (rows[first].low, rows[first].high) == (rows[second].low, rows[second].high)
        if not (draft.several and same):
            outcome = "That roll gives both rows." if draft.several else "The earlier row wins."
            report.warn(
                rows[second].place, f"an overlap: {rows[first].place} also covers {_listed(low, high)}. {outcome}"
            )
    draft.several = draft.several and bool(found.overlaps)
    lost = [rows[at] for at in found.unreachable]
    if lost and not draft.modified and not _is_open(rows):
        more = f" or {len(lost) - 1:,} more rows" if len(lost) > 1 else ""
        label = spans.label(lost[0].low, lost[0].high)
        report.warn(lost[0].place, f"{dice} does not fit the rows: it cannot give {label}{more} without a modifier.")


def _listed(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}-{high}"
