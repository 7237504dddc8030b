"""What a campaign records, laid out for a wiki: the journal, a stocked level, the log of rolls and the fight's log.

Each comes whole for the referee, or without its secrets for the `players`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tableside.campaign.fight import Turn
from tableside.campaign.rolls import LogLine, LogStep, Thrown
from tableside.content import markup
from tableside.content.library import Library
from tableside.exchange.writers.documents import Heading, Items, Paragraph, Piece, anchor
from tableside.exchange.writers.runs import Run, Runs, one_line, tidied
from tableside.render._armour import logged
from tableside.render.journal import Evening
from tableside.rules._armour import Scale
from tableside.rules.basics._exploring import LISTENING, SECRET_DOORS, TRAPS
from tableside.rules.becmi.clock import written_moment
from tableside.rules.delve import _loot
from tableside.rules.delve.state import Contents, Group, Place, Room
from tableside.rules.fight.state import Line
from tableside.rules.words import _several, counted

# The players are not to know whether these succeeded.
_SECRET_CHECKS = (LISTENING, SECRET_DOORS, TRAPS, "odnd/thief-skills")
# The fight's log is stored as sentences. These are the lines, and then the phrases, that give a creature's figures.
_ENTERED = re.compile(r" corrected from |, as entered\.$")
_FIGURES = re.compile(
    r"(?<=\.) [^.]* has [−-]?[\d,]+ hp[^.]*\.|, [−-]?[\d,]+ hp left|, with [\d,]+ hp"
    r"| \([^()]* hit (?:dice|points) is (?:more|less) than [^()]*\)"
)


class Document(NamedTuple):
    """A record laid out for export. `left_out` says, in sentences, what the record has that `pieces` omits."""

    title: str
    pieces: Sequence[Piece]
    left_out: Sequence[str] = ()

    def laid_out(self) -> list[Piece]:
        return [Heading(one_line(self.title), anchor(self.title)), *(self.pieces or [_note("Nothing to tell.")])]


def _runs(text: str, label: str = "") -> Runs:
    return tidied([Run(label, bold=True), Run(f" {text}")])


def _note(text: str) -> Paragraph:
    return Paragraph(_runs(text))


def _bullets(items: Iterable[tuple[Runs, Iterable[str]]]) -> list[Piece]:
    """A list of these items, each with its own lines under it. No items make no list."""
    found = [(item, [runs for runs in map(_runs, below) if runs]) for item, below in items]
    nested = {at: below for at, (_, below) in enumerate(found) if below}
    return [Items([item for item, _ in found], below=nested)] if found else []


def journal(title: str, evenings: Sequence[Evening], *, players: bool) -> Document:
    """Lay out the journal for export. `evenings` are newest first, and are written oldest first."""
    pieces: list[Piece] = []
    for evening in reversed(evenings):
        told = [each for each in reversed(evening.notes) if not (players and each.secret)]
        lines = ((_runs("(secret) " * each.secret + each.text, written_moment(each.moment)), ()) for each in told)
        pieces += [Heading(evening.date), *_bullets(lines)] if told else []
    secrets = sum(each.secret for evening in evenings for each in evening.notes) if players else 0
    return Document(title, pieces, [f"{counted(secrets, 'secret line')}."] if secrets else [])


def level(place: Place, rooms: Sequence[Room], scale: Scale, *, players: bool) -> Document:
    """Lay out a stocked level for export, room by room.

    The players get only what they have done in each room, which names no item that they have not identified.
    """
    numbered = [(f"Room {number}", room) for number, room in enumerate(rooms, 1)]
    if not players:
        key = _bullets((_runs(_kind(room), f"{name}:"), _contents(room, scale)) for name, room in numbered)
        return Document(place.name, [_note(f"Dungeon level {place.depth}."), *key])
    known = [(_runs("", name), room.past) for name, room in numbered if room.past]
    left_out = ["The monsters and treasure that remain, traps, descriptions, your notes and items’ true names."]
    if unknown := len(rooms) - len(known):
        left_out.append(f"{counted(unknown, 'room')} where the party has beaten nobody and taken nothing.")
    return Document(place.name, _bullets(known), left_out)


def _kind(room: Room) -> str:
    return "Cleared" if room.kind is Contents.MONSTER and room.past and not room.groups else room.kind.capitalize()


def _contents(room: Room, scale: Scale) -> Iterator[str]:
    yield from (_group(each, scale) for each in room.groups)
    yield markup.plain(room.feature)
    if room.treasure:
        yield f"Treasure: {_loot.in_full(room.treasure)}"
    if room.note:
        yield f"Note: {room.note}"
    yield from room.past


def _group(group: Group, scale: Scale) -> str:
    figures = (each for each in group.figures.split(", ") if not (group.hit_points and each.startswith("hp")))
    parts = (
        _several(group.name, group.count),
        scale.text(", ".join(figures)),
        group.hit_points and f"hp {', '.join(map(str, group.hit_points))}",
        group.items and f"with {', '.join(map(_loot.described_item, group.items))}",
    )
    return "; ".join(part for part in parts if part)


def rolls(lines: Sequence[LogLine], library: Library, scale: Scale, *, players: bool) -> Document:
    """Lay out the log of rolls for export. `lines` are oldest first."""
    told = [logged(each, scale) for each in lines if not (players and _is_the_referees(each, library))]
    hidden = len(lines) - len(told)
    which = "on tables, for monsters, from calculators, or to listen, search or use a thief’s skill"
    return Document("Rolls", _bullets(map(_roll, told)), [f"{counted(hidden, 'roll')} {which}."] if hidden else [])


def _is_the_referees(line: LogLine, library: Library) -> bool:
    if not line.entry:
        return False
    entry = library.get(line.entry)
    # A saving throw names a table too, but throws its own dice.
    is_drawn = not line.thrown and any(each.entry == line.entry for each in line.steps)
    return is_drawn or entry is None or entry.kind in ("monster", "calculator") or entry.id in _SECRET_CHECKS


def _roll(line: LogLine) -> tuple[Runs, Iterable[str]]:
    result, thrown = markup.plain(line.result).replace("\n• ", "; "), list(map(_thrown, line.thrown))
    if [each.result for each in line.thrown] == [line.result]:
        result = thrown.pop()
    return _runs(result, line.title and f"{line.title}:"), (*thrown, *map(_step, line.steps))


def _thrown(throw: Thrown) -> str:
    working = "".join(
        part if isinstance(part, str) else f"[{', '.join(die.text + ' dropped' * die.dropped for die in part)}]"
        for part in throw.working
    )
    return f"{throw.label} {throw.notation}: {working}" + f" → {throw.result}" * bool(throw.result)


def _step(step: LogStep) -> str:
    return f"{step.title}: " * bool(step.title) + f"{step.working} → " * bool(step.working) + markup.plain(step.text)


def fight(turns: Iterable[Turn], scale: Scale, *, cut: bool, players: bool) -> Document:
    """Lay out the fight's log for export, with a heading for each round.

    `turns` are newest first. `cut` says that earlier ones are no longer kept.
    """
    pieces: list[Piece] = [_note("The earliest actions are no longer kept.")] * cut
    lines = [(turn.round, line) for turn in reversed(list(turns)) for line in turn.lines]
    last_round = 0
    # What is done outside a round stays under the heading of the round before.
    for in_round, group in groupby([(last_round := max(last_round, at), line) for at, line in lines], lambda e: e[0]):
        told = (line for _, line in group if not (players and _ENTERED.search(line.text)))
        pieces += [Heading(f"Round {in_round}")] * bool(in_round)
        pieces += _bullets(_line(each, scale, players=players) for each in told)
    left_out = "The working, the hit points that anyone has left, and the figures that you entered or corrected."
    return Document("Fight", pieces, [left_out] * players)


def _line(line: Line, scale: Scale, *, players: bool) -> tuple[Runs, Iterable[str]]:
    if players:
        return _runs(_FIGURES.sub("", scale.text(line.text))), ()
    details = (*line.working, *(f"Rule in force: {each}" for each in line.options))
    return _runs(scale.text(line.text)), [scale.text("; ".join(details))]
