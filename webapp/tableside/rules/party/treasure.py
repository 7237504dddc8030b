"""Paying the party's treasure into its purses."""

from __future__ import annotations

from dataclasses import replace

from tableside.content import markup
from tableside.rules.in_force import RuleError
from tableside.rules.party.character import MAX_GOLD, Party, check_range
from tableside.rules.words import listed
from tableside.rules.working import Reason, Worked

_MOST_NAMES = 8


def pay_out(party: Party, gold: int) -> Worked[Party]:
    """Pay equal shares of whole coins to those who are standing. The one reason names the share and any remainder."""
    sharers = party.standing
    if not sharers:
        raise RuleError("Nobody is present and standing to take the treasure.")
    share, left = divmod(check_range("Gold", gold, 0, MAX_GOLD), len(sharers))
    for each in sharers:
        if each.gear.gold + share > MAX_GOLD:
            raise RuleError(f"A purse holds at most {MAX_GOLD:,} gp, and {share:,} more would overfill {each.name}'s.")
        party = party.with_character(replace(each, gear=replace(each.gear, gold=each.gear.gold + share)))
    names = listed((each.name for each in sharers), _MOST_NAMES)
    text = f"{gold:,} gp is shared: {share:,} each to {names}" if len(sharers) > 1 else f"{gold:,} gp goes to {names}"
    return Worked(party, (Reason(markup.escape(text + (f", with {left:,} gp left over" if left else ""))),))
