"""The solo crawl as HTML: the camp, the board and the story."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from tableside.render.engine import render
from tableside.render.maze_map import REACH, VIEW, plan
from tableside.rules.maze import chances, charts, combat, company, ending, menu, monsters, player, story
from tableside.rules.maze.attacks import attack_of, rank
from tableside.rules.maze.choices import attack_odds, describe
from tableside.rules.maze.company import Company
from tableside.rules.maze.game import legal_actions
from tableside.rules.maze.places import ENTRANCE
from tableside.rules.maze.state import Creature, Game, Line, Phase, Tone
from tableside.rules.words import capital, percent


class Card(NamedTuple):
    creature: Creature
    attack: str
    conditions: list[str]
    acted: bool


def camp_html(party: Company, binned: Sequence[tuple[str, str, int]] = (), step: str = "") -> Markup:
    return render(
        "crawl/camp.html",
        party=party,
        binned=binned,
        step=step,
        records=[story.record(each, [gear.label for gear in each.gear]) for each in party.members],
        gains=[company.gains(each) if company.can_advance(each) else {} for each in party.members],
        figures=company.GAINS,
        width=charts.rule("combat").figure("rank"),
        most=company.most_members(),
        price=charts.rule("advancement").figures,
    )


def briefing_html(party: Company) -> Markup:
    goal = charts.rule("victory").figures
    return render("crawl/briefing.html", party=party, goal=goal, reconstruction=story.RECONSTRUCTION)


def board_html(
    game: Game,
    *,
    before: Game | None,
    chosen: str,
    whole_map: bool,
    advised: bool,
    invitation: int | None,
    step: str = "",
) -> Markup:
    """Render the board of a game in play: the map, both sides, the choices, and what has happened since `before`.

    `chosen` is the id of a member or a foe, if one is picked.
    """
    over = game.phase is Phase.OVER
    member = next((each for each in game.party if each.id == chosen), None)
    foe = next((each.id for each in game.foes if each.id == chosen), "")
    advice = [player.advise(game)] if advised and not over else []
    main = menu.choices_of(game, member.id) if member else menu.main_choices(game, foe)
    main = list(dict.fromkeys(advice + main))
    aids = [] if member else [action for action in menu.aids(game, foe) if action not in main]
    cellars = [each for each in legal_actions(game, "go") if each.what.count(",") > 1]
    elsewhere = [] if member else [each for each in menu.untried(game) + cellars if each not in main]
    return render(
        "crawl/board.html",
        game=game,
        over=over,
        goal=ending.standing(game),
        plan=plan(game, whole=whole_map or over),
        view=VIEW,
        reach=REACH,
        whole_map=whole_map,
        wanderers=percent(chances.of_wanderers(1)),
        heading=_heading(game),
        news=[line for line in game.log[len(before.log) if before else 0 :] if line.tone is not Tone.ROUND],
        ranks=_ranks(game, game.standing),
        foes=_ranks(game, game.foes),
        special=monsters.special(game, game.foes[0]) if game.foes else "",
        lost=[_card(game, each) for each in game.party if not each.able and each.calling],
        had={each.id: each.left for each in before.party + before.foes} if before else {},
        chosen=chosen,
        member=member,
        record=story.record_in(game, member) if member else {},
        advice=advice,
        main=[menu.offer(game, action) for action in main],
        aids=[menu.offer(game, action) for action in aids],
        elsewhere=[describe(game, action) for action in elsewhere],
        pack=[(item.label, _effect(item.kind, item.name) if item.known else "") for item in game.pack],
        invitation=invitation,
        step=step,
    )


def _effect(kind: str, name: str) -> str:
    return "" if kind in ("weapon", "armour") else charts.effect(kind, name)


def _heading(game: Game) -> str:
    if game.outcome:
        return game.outcome.capitalize()
    if game.encounter:
        return capital(game.encounter.title)
    if game.phase is Phase.TRAP:
        return f"A trapped {'door' if game.trapped_way else 'chest'}"
    return "The foot of the stairs" if game.at == ENTRANCE else capital(game.here.name)


def _ranks(game: Game, side: tuple[Creature, ...]) -> list[list[Card]]:
    found: dict[int, list[Card]] = {}
    for creature in side:
        found.setdefault(rank(game, creature), []).append(_card(game, creature))
    return [found[place] for place in sorted(found)]


def _card(game: Game, creature: Creature) -> Card:
    attack = attack_of(game, creature) if creature.able else None
    acted = creature in game.standing and creature not in combat.ready(game)
    return Card(creature, attack_odds(attack) if attack else "", story.conditions(creature), acted)


def story_html(game: Game, chapters: int) -> Markup:
    """The latest chapters, newest first. Each runs from one heading of the log to the next."""
    found: list[list[tuple[int, Line]]] = []
    for number, line in enumerate(game.log):
        if line.tone is Tone.HEADING:
            found.append([])
        found[-1].append((number, line))
    shown = found[::-1][:chapters]
    return render("crawl/story.html", game=game, chapters=shown, more=len(found) > chapters)
