"""Rolls treasure, and reads coins, gems and items out of the draw."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tableside.content.draw import Draw, Step
from tableside.rules.maze import charts
from tableside.rules.maze.state import Item, Kind, Note, Tone
from tableside.rules.maze.turn import Turn, note_of
from tableside.rules.words import counted, listed, one

_KINDS = {f"maze/{kind}": kind for kind in Kind}
_UNKNOWN_AT_FIRST = (Kind.POTION, Kind.MEDALLION)


def coins(drawn: Draw) -> tuple[int, list[Note]]:
    """The bezants in a draw on a treasure type, and the steps that gave them."""
    column = charts.table("treasure-types").column("Bezants")
    steps = [step for step in drawn.steps if step.depth == 0 and step.column == column]
    return sum(step.amount or 0 for step in steps), [note_of(step) for step in steps]


def take_treasure(turn: Turn, treasures: Sequence[str], opening: str) -> None:
    """Roll each of these treasure types, and tell of them in one line."""
    bezants, steps = 0, list[Step]()
    for treasure in treasures:
        drawn = turn.draw(treasure, noted=False)
        bezants += coins(drawn)[0]
        steps += drawn.steps
    take(turn, steps, opening, bezants)


def take(turn: Turn, steps: Sequence[Step], opening: str, bezants: int = 0) -> None:
    """Give the party `bezants`, and the gems and items that a draw's steps name, and tell of them in the log.

    The roll that names an unknown item stays out of the log.
    """
    gems, items = [], []
    for at, step in enumerate(steps):
        kind = _KINDS.get(step.table)
        if step.table == "maze/gems":
            gems.append(int(_key(step)))
        elif kind and not (at and steps[at - 1].table == step.table):  # Armour that rolls twice is one suit.
            items.append(_item(turn, kind, steps[at:]))
            if not items[-1].known:
                turn.notes.append(Note(f"{items[-1].label}: the roll is hidden for now", step.table, None, step.depth))
                continue
        turn.notes.append(note_of(step))
    game = turn.game
    turn.set(bezants=game.bezants + bezants, gems=(*game.gems, *gems), items=(*game.items, *items))
    found = [counted(bezants, "bezant")] if bezants else []
    if gems:
        found.append(f"{counted(len(gems), 'gem')} worth {counted(sum(gems), 'bezant')}")
    found += map(described, items)
    turn.say(f"{opening} {listed(found or ['nothing of value'])}.", Tone.GOOD if found else Tone.PLAIN)


def described(item: Item) -> str:
    if not item.known:
        return one(item.label.lower())
    return {Kind.ARMOUR: item.label, Kind.SPICE: f"a pinch of {item.label}"}.get(item.kind, one(item.label))


def _key(step: Step) -> str:
    return charts.table(charts.slug_of(step.table)).rows[step.row or 0].key


def _item(turn: Turn, kind: Kind, steps: Sequence[Step]) -> Item:
    """The item that the first step names. Its bonus is in its own row or in the follow-ups beneath it."""
    first = steps[0]
    end = next((at for at, step in enumerate(steps) if at and step.depth <= first.depth), len(steps))
    last_words = (_key(step).rpartition(" ")[2] for step in steps[:end])
    bonus = sum(int(word) for word in last_words if word.startswith("+"))
    item = Item(id=turn.new_id("i"), kind=kind, name="Armour" if kind is Kind.ARMOUR else _key(first), bonus=bonus)
    appraised = kind is Kind.POTION and turn.game.anyone_wearing("Potion Appraisal")
    if kind in _UNKNOWN_AT_FIRST and not appraised:
        return replace(item, known=False, secret=(note_of(first)._replace(depth=0),))
    return item


def reveal(turn: Turn, item: Item) -> Item:
    """Make an item known, and put the roll that named it in the log."""
    turn.notes += item.secret
    return turn.change_item(item, known=True, secret=())
