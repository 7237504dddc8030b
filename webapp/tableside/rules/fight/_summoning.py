"""The creatures that an effect brings to its user's side."""

from __future__ import annotations

import re
from dataclasses import replace

from tableside.content import markup
from tableside.content._effects import Effect
from tableside.content.entries import Monster
from tableside.content.tables import Table
from tableside.rules.fight import _landing, _lineup, bestiary, muster, typed
from tableside.rules.fight._landing import Casting
from tableside.rules.fight.bestiary import Kind
from tableside.rules.fight.conditions import State
from tableside.rules.fight.state import Ask
from tableside.rules.fight.typed import Wanted
from tableside.rules.working import _citing

_LINK = re.compile(markup._LABELLED_LINK)


def summon(casting: Casting, effect: Effect) -> None:
    """Add an effect's summoned creatures to its user's side. They act from the next round, until their time is up."""
    scene = casting.scene
    table = scene.entries.get(effect.summons)
    groups = _drawn(casting, table) if isinstance(table, Table) else _named(casting, effect.summons)
    for place, (wanted, kind) in enumerate(groups):
        count = casting.roll("number" + f"-of-{place + 1}" * bool(place), "Number", wanted.count)
        ours = (
            bestiary.statistics_of(kind, scene.rules) if kind else bestiary.blank_statistics(_lineup.blank_name(wanted))
        )
        statistics = bestiary.with_figures(ours, wanted.figures, scene.rules)
        if "spell" in casting.power.tags and "enchanted" not in statistics.tags:
            statistics = replace(statistics, tags=(*statistics.tags, "enchanted"))
        each_has = [wanted.figures.hit_points] * max(1, count)
        for who in muster._enlist(scene, statistics, each_has, scene[casting.user].side, []):
            scene.update(who, acted=bool(scene.fight.steps), placed=True)
            rounds = casting.rounds("lasts", effect.lasts)
            # The round in which they are summoned does not count towards their time.
            _landing.give(casting, who, State.SUMMONED, rounds and rounds + bool(scene.fight.steps), "", Effect())


def _named(casting: Casting, line: str) -> list[tuple[Wanted, Kind | None]]:
    entries = casting.scene.entries
    return [
        (
            each,
            Kind(found)
            if isinstance(found := entries.get(each.name), Monster)
            else bestiary.find_kind(each.name, entries),
        )
        for each in typed.read_line(line)
    ]


def _drawn(casting: Casting, table: Table) -> list[tuple[Wanted, Kind | None]]:
    """Roll on a summoning table, and return the monsters that its row names.

    The row's first link is the monster, or its last for a Chaotic caster. The row's quantity is their number.
    """
    scene = casting.scene
    cell = table.row(casting.roll("table", _citing("Which monster", table.id), table.dice)).cells[0]
    links = [
        (found, label)
        for target, label in _LINK.findall(cell.text)
        if isinstance(found := scene.entries.get(target), Monster)
    ]
    if not links:
        scene.say(news := f"The summons brings this, which must be added by hand: {cell.plain}.", rule=table.id)
        scene.ask(Ask.REMINDER, why=news)
        return []
    monster, label = links[-1 if scene[casting.user].statistics.trait("alignment").lower() == "chaotic" else 0]
    like = bestiary.find_kind(markup.plain(label), scene.entries)
    count = next(iter([*markup.quantities(cell.text), *re.findall(r"^\d+", cell.text)]), "1")
    return [(Wanted(monster.title, count), like if like and like.monster.id == monster.id else Kind(monster))]
