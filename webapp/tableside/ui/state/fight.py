"""The fight's page: who is selected, and the estimate of danger. The fight itself is in the store."""

from __future__ import annotations

from collections.abc import Callable
from typing import Concatenate, ParamSpec

import param

from tableside.campaign import fight as saved
from tableside.campaign import settings
from tableside.campaign.store import CURRENT
from tableside.content.entries import Monster
from tableside.render.fight import TABS
from tableside.rules.fight import bestiary, muster, rounds, targets
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.typed import Figures
from tableside.rules.in_force import RuleError
from tableside.ui.session import Session
from tableside.ui.state.danger import Weighing

P = ParamSpec("P")


class FightState(Weighing):
    selected = param.Parameter((), doc="The ids of the combatants whose panel is open")
    several = param.Boolean(False, doc="A tap adds to the selection, in place of replacing it")
    tab = param.String(TABS[0])
    ending = param.Boolean(False, doc="The award is offered before either side is beaten")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.store.watch(CURRENT, self.start_afresh)

    def scene(self) -> Scene:
        """Return the fight as it stands, for reading only. Change it through `play`."""
        return self.referee.scene(saved.current_fight(self.session.store))

    def play(self, action: Callable[Concatenate[Scene, P], object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        before = self.session.store.get(saved.FIGHT).fight
        after = saved.play(self.session.store, self.referee, action, *args, **kwargs).fight
        if after.over and not before.over:
            self.start_afresh()
        elif len(after.combatants) != len(before.combatants):
            self.forget_danger()

    def play_on(self, action: Callable[Concatenate[Scene, P], object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Play an action, and then close the selection so that the result is in view."""
        self.play(action, *args, **kwargs)
        self.param.update(selected=(), several=False)

    def start_afresh(self) -> None:
        self.param.update(selected=(), several=False, ending=False, tally=None, weighing=None)

    @property
    def chosen(self) -> tuple[str, ...]:
        """The ids of the selected combatants who are still in the fight. Raises if there are none."""
        present = self.scene().combatants
        if chosen := tuple(each for each in self.selected if each in present):
            return chosen
        raise RuleError("Nobody is selected. Tap a combatant first.")

    def select(self, who: str) -> None:
        if who in self.selected and (self.several or len(self.selected) == 1):
            self.selected = tuple(each for each in self.selected if each != who)
        else:
            self.selected = (*self.selected, who) if self.several else (who,)

    def select_like(self) -> None:
        """Select all the living of the first selected one's side and kind. All characters count as one kind."""
        scene = self.scene()
        first = scene[self.chosen[0]]
        self.selected = tuple(
            each.id
            for each in scene.side(first.side)
            if not each.dead
            and (each.is_character if first.is_character else each.statistics.name == first.statistics.name)
        )

    def aim_at(self, target: str) -> None:
        """Set the target of those who are selected, or else of whoever is next to attack."""
        scene = self.scene()
        attackers = [each for each in self.selected if each in scene.combatants and each != target]
        if not attackers:
            waiting = [each for each in rounds.queue(scene) if each.side is not scene[target].side]
            attackers = [each.id for each in rounds.monsters_up(waiting) or waiting[:1]]
        if not attackers:
            raise RuleError(f"Tap whoever is to attack {scene[target].name} first, and then this sign.")
        self.play(targets.set_target, target, *attackers)

    def supply(self, who: str, figures: Figures) -> None:
        """Give a monster the figures that its entry lacks, and remember them."""
        entry = self.session.library.get(self.scene()[who].statistics.entry)
        self.play(muster.supply, who, figures)
        if isinstance(entry, Monster):
            settings.save_rules(self.session.store, bestiary.remembering(entry, figures, self.session.rules))

    def use_house_rules(self, on: bool) -> None:
        settings.save_rules(self.session.store, self.session.rules.with_house_rules(on=on))

    def weigh_danger(self) -> None:
        self.weigh(saved.current_fight(self.session.store))
