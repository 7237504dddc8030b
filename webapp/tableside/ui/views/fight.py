"""The fight tracker. Each part of the page is a pane of its own, and only those that differ are sent."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import chain

from panel.viewable import Viewable

from tableside.campaign import delve
from tableside.campaign import fight as saved
from tableside.campaign.party import PARTY
from tableside.campaign.settings import CHOICES
from tableside.render import _lineup, fight_log, fight_roster
from tableside.render import fight as drawn
from tableside.rules._armour import scale_of
from tableside.rules.basics.saves import Save
from tableside.rules.becmi.clock import Unit
from tableside.rules.becmi.special_attacks import Peril
from tableside.rules.delve import aftermath
from tableside.rules.fight import (
    attacks,
    awards,
    clock,
    corrections,
    manoeuvres,
    morale,
    muster,
    prompts,
    rounds,
    turning,
)
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.toggles import Toggle
from tableside.rules.fight.typed import ARMOUR_CLASS, figures_from
from tableside.rules.inputs import Number, Ratio
from tableside.rules.party.character import MAX_GOLD, MAX_HIT_POINTS, MAX_XP
from tableside.ui import fight_fields as fields
from tableside.ui import widgets
from tableside.ui.actions import casting
from tableside.ui.session import Args, Session
from tableside.ui.state.fight import FightState
from tableside.ui.views.base import View

_WHOLE_LOG_LINES = 2_000
_LATEST_LINES = 4
_MONSTERS_XP = Ratio("The monsters' experience", 0, MAX_XP)


def _attack(scene: Scene, args: Args) -> None:
    """Make the attack that the card's fields describe. A plain `damage` is from its pad, for the first hit."""
    rolls, tapped = fields.by_blow(args, "roll", "A d20 roll"), fields.number(args, "damage", "Damage")
    damage = fields.by_blow(args, "damage", "Damage") if tapped is None else [tapped]
    override = "override" in args or args.get("anyway") == "on"
    attacks.attack(scene, args["who"], rolls=rolls, damage=damage, override=override)


class FightView(View):
    records = (saved.FIGHT, PARTY, CHOICES, delve.DELVE, delve.ROOMS)

    def __init__(self, session: Session, argument: str = "") -> None:
        super().__init__(session, argument)
        self.state = FightState(session)
        self.follow(self.state)
        self.line = widgets.text("Add combatants", hint="5 ghouls, 2d6 orcs, ogre", classes="grow drafted")
        self.lineup = widgets.html()
        self.turn, self.log, self.tools = (widgets.html() for _ in range(3))
        self.selection = widgets.html(classes="fight-panel")
        self.roster = widgets.stack(classes="fight-roster")
        self._blocks: list[fight_roster.Block] = []
        self._step = ""

    def build(self) -> Viewable:
        self.line.param.watch(lambda _event: self.add(), "enter_pressed")
        self.line.param.watch(lambda _event: self.show_lineup(), "value_input")
        return widgets.stack(
            widgets.row(self.line, widgets.button("Add", self.add)),
            self.lineup,
            widgets.columns(
                widgets.stack(self.selection, self.turn, self.log),
                widgets.stack(self.roster, self.tools),
                classes="fight-columns",
            ),
        )

    def add(self) -> None:
        self.state.play(muster.add, self.line.value_input or self.line.value or "")
        widgets.clear(self.line)

    def show_lineup(self) -> None:
        """Preview the combatants on the typed line. A key redraws only this pane, to stay quick in a big fight."""
        line = self.line.value_input or ""
        self.lineup.object = _lineup.preview_html(self.state.scene(), line) if line else ""
        self.lineup.visible = bool(self.lineup.object)

    def step(self) -> str:
        return self._step

    def refresh(self) -> None:
        state, store, scene = self.state, self.session.store, self.state.scene()
        waiting, last = rounds.queue(scene), saved.next_undo(store)
        trip = delve._trip(store, scene)
        self._step = drawn.step_of(scene, waiting)
        chosen = [scene[each] for each in state.selected if each in scene.combatants]
        self.show_lineup()
        latest = last.lines[:_LATEST_LINES] if last else ()
        panes = (
            (self.turn, drawn.turn_html(scene, waiting, trip)),
            (self.selection, drawn.selection_html(scene, chosen, state.tab, several=state.several, latest=latest)),
            (self.log, scale_of(scene.rules).text(fight_log.log_html(saved.turns(store)))),
            (
                self.tools,
                drawn.tools_html(
                    scene,
                    state.tally,
                    running=bool(state.weighing),
                    as_of=state.as_of,
                    ending=state.ending,
                    delving=trip.delve.began is not None,
                ),
            ),
        )
        for pane, html in panes:
            if pane.object != html:
                pane.object = html
        up = waiting[0].id if waiting and waiting[0].is_character else ""
        self._show_roster(list(fight_roster.blocks(scene, set(state.selected), up)))

    def _show_roster(self, blocks: list[fight_roster.Block]) -> None:
        panes = [*self.roster.objects[: len(blocks)], *(widgets.html() for _ in blocks[len(self.roster.objects) :])]
        for at, (pane, block) in enumerate(zip(panes, blocks, strict=True)):
            if at >= len(self._blocks) or self._blocks[at] != block:
                pane.object = fight_roster.block_html(block)
        if len(panes) != len(self.roster.objects):
            self.roster.objects = panes
        self._blocks = blocks

    def _who(self, args: Args) -> tuple[str, ...]:
        return (args["who"],) if "who" in args else self.state.chosen

    def on_house_rules(self, args: Args) -> None:
        self.state.use_house_rules(args["value"] == "on")

    def on_initiative(self, args: Args) -> None:
        party, foes = (fields.number(args, side, "An initiative roll") for side in ("party", "foes"))
        individual = fields.numbers(args, "initiative", "An initiative roll")
        self.state.play_on(rounds.roll_initiative, party=party, foes=foes, individual=individual)

    def on_next(self, args: Args) -> None:
        self.state.play_on(rounds.next_phase)
        fields.tell_unused(self.session, fields.dice(args))

    def on_all_charge(self, _args: Args) -> None:
        self.state.play(manoeuvres.toggle, Toggle.CHARGE, *(each.id for each in rounds.queue(self.state.scene())))

    def on_roll_attacks(self, args: Args) -> None:
        def attack_in_turn(scene: Scene) -> None:
            if any(fields.dice(args)) or args.get("anyway") == "on":
                _attack(scene, args)
            rounds.roll_attacks(scene, everyone="everyone" in args)

        self.state.play_on(attack_in_turn)

    def on_attack(self, args: Args) -> None:
        self.state.play_on(_attack, args)
        if "damage" in args:
            fields.tell_unused(self.session, fields.group(args, "damage").values())

    def on_miss(self, args: Args) -> None:
        self.state.play_on(attacks.miss, args["who"], override="override" in args)
        fields.tell_unused(self.session, fields.dice(args))

    def on_hold_back(self, args: Args) -> None:
        self.state.play(attacks.hold_back, args["who"])
        fields.tell_unused(self.session, fields.dice(args))

    def on_take_up(self, args: Args) -> None:
        self.state.play(manoeuvres.take_up, args["who"], int(args["value"]))

    def on_toggle(self, args: Args) -> None:
        self.state.play(manoeuvres.toggle, Toggle(args["toggle"]), *self._who(args))

    def on_cast(self, args: Args) -> None:
        casting.show_typed(self.session, args["who"], args["spell"], override="override" in args)

    def on_turn_undead(self, args: Args) -> None:
        roll, number = fields.number(args, "roll", "The roll"), fields.number(args, "number", "The number turned")
        away, override = fields.number(args, "rounds", "The rounds"), "override" in args
        self.state.play(turning.turn_undead, args["who"], roll=roll, number=number, rounds=away, override=override)

    def on_answer(self, args: Args) -> None:
        self.state.play(
            prompts.answer,
            int(args["prompt"]),
            passed=args["passed"] == "yes" if "passed" in args else None,
            rout=morale.Rout(args.get("rout", morale.Rout.RETREAT)),
            override="override" in args,
            **fields.answer(args, args["prompt"]),
        )
        if "passed" in args:
            fields.tell_unused(self.session, fields.dice(args))

    def on_answer_all(self, args: Args) -> None:
        unused = {each: fields.answer(args, each) for each in self.state.scene().prompts}
        self.state.play(prompts._answer_each, lambda scene, each: prompts.answer(scene, each, **unused.pop(each)))
        # An earlier answer can make a later one needless, as paralysis does a second save against it.
        left = ((each["roll"], each["damage"], *each["totals"].values()) for each in unused.values())
        fields.tell_unused(self.session, chain.from_iterable(left))

    def on_supply(self, args: Args) -> None:
        keys = ("hit_dice", "armour_class", "hit_points", "morale", "damage")
        typed = {key: args.get(key, "") for key in keys}
        typed["armour_class"] = scale_of(self.session.rules).stored(ARMOUR_CLASS, typed["armour_class"])
        self.state.supply(args["who"], figures_from(typed))

    def on_select(self, args: Args) -> None:
        self.state.select(args["who"])

    def on_select_like(self, _args: Args) -> None:
        self.state.select_like()

    def on_several(self, _args: Args) -> None:
        self.state.several = not self.state.several

    def on_tab(self, args: Args) -> None:
        self.state.param.update(tab=args["tab"], selected=self._who(args))

    def on_close(self, _args: Args) -> None:
        self.state.param.update(selected=(), several=False)

    def on_aim_at(self, args: Args) -> None:
        self.state.aim_at(args["who"])

    def on_damage(self, args: Args) -> None:
        save, subdue = Save(args["save"]) if args.get("save") else None, args.get("subdue") == "on"
        amount, of_type = args.get("amount") or args["points"], args.get("type", "")
        self.state.play(corrections.damage, amount, *self._who(args), save=save, subdue=subdue, of_type=of_type)
        if "amount" in args:
            fields.tell_unused(self.session, [args.get("points")])

    def on_finish_off(self, _args: Args) -> None:
        self.state.play(corrections._finish_off)

    def on_heal(self, args: Args) -> None:
        self.state.play(corrections.heal, args["points"], *self._who(args))

    def on_afflict(self, args: Args) -> None:
        terms = {key: args[key] for key in ("length", "amount", "name")}
        self.state.play(
            corrections.give_condition, State(args["state"]), *self._who(args), unit=Unit(args["unit"]), **terms
        )

    def on_end_condition(self, args: Args) -> None:
        self.state.play(corrections.end_condition, args["who"], State(args["state"]), args["name"])

    def on_threaten(self, args: Args) -> None:
        self.state.play(corrections.call_for_save, Peril(args["peril"]), *self._who(args))

    def on_check_morale(self, args: Args) -> None:
        self.state.play(morale.check_morale, *self._who(args))

    def on_correct(self, args: Args) -> None:
        self.state.play(corrections.correct, args["who"], **{args["figure"]: args["value"]})

    def on_remove(self, args: Args) -> None:
        self.state.play(muster._take_out, *self._who(args))

    def on_pass_time(self, args: Args) -> None:
        self.state.play(clock.pass_time, Number("The time", 1, MAX_HIT_POINTS).read(args["number"]), Unit(args["unit"]))

    def on_weigh_danger(self, _args: Args) -> None:
        self.state.weigh_danger()

    def on_stop_weighing(self, _args: Args) -> None:
        self.state.weighing = None

    def on_forget_danger(self, _args: Args) -> None:
        self.state.forget_danger()

    def on_offer_ending(self, _args: Args) -> None:
        self.state.ending = not self.state.ending

    def on_award(self, args: Args) -> None:
        gold, routed = fields.number(args, "gold", "Gold", MAX_GOLD) or 0, "routed" in args
        monsters: Fraction | None = _MONSTERS_XP.read(args["monsters"].strip() or 0)
        if monsters == awards.monsters_worth(self.state.scene()).value:
            monsters = None  # The field is as it was drawn, without the routed.
        self.state.play(
            awards.award_experience, gold=gold, monsters=monsters, routed=routed, override="override" in args
        )

    def on_end(self, args: Args) -> None:
        self.state.play(awards.end_fight)
        fields.tell_unused(self.session, [args.get("gold")])

    def on_take_spoils(self, args: Args) -> None:
        self._end_for_town(partial(aftermath.take_spoils, lair="lair" in args), args, "delve/#loot")

    def on_finish_fight(self, args: Args) -> None:
        self._end_for_town(aftermath.finish_fight, args, "delve/")

    def _end_for_town(self, ending: Callable[..., None], args: Args, address: str) -> None:
        """End the fight with a delve's `ending`, passing it any award typed on the card, and go to `address`."""
        monsters = _MONSTERS_XP.read(args["monsters"].strip() or 0) if "monsters" in args else None
        gold, routed = fields.number(args, "gold", "Gold", MAX_GOLD) or 0, args.get("with_routed") == "on"
        delve.play(self.session.store, self.state.referee, ending, routed=routed, monsters=monsters, gold=gold)
        self.state.start_afresh()
        self.session.go(address)

    def on_whole_log(self, _args: Args) -> None:
        self.session.dialog(
            "The fight so far",
            scale_of(self.session.rules).text(
                fight_log.log_html(saved.turns(self.session.store), _WHOLE_LOG_LINES, whole=True)
            ),
        )


VIEW = FightView
