"""The delve. `delve/#loot` opens one part of it. Only the panes that differ are sent."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import chain, repeat

from markupsafe import Markup
from panel.viewable import Viewable

from tableside.campaign import delve as saved
from tableside.campaign import settings
from tableside.campaign.fight import FIGHT
from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.party import PARTY
from tableside.render import delve as drawn
from tableside.render import delve_tabs
from tableside.render.fight import danger_html
from tableside.rules.delve import (
    aftermath,
    encounters,
    exploring,
    foes,
    hiring,
    levels,
    light,
    marching,
    pile,
    prepared,
    pursuit,
    town,
    travel,
    turns,
)
from tableside.rules.delve.state import MAX_DEPTH, MAX_ROOMS, Contents, Lamp, Loot, Valuable
from tableside.rules.fight.combatant import Side
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Number, Ratio
from tableside.rules.party import _load
from tableside.rules.party.character import MAX_GOLD, MAX_XP, Item
from tableside.ui import widgets
from tableside.ui.session import Args, Session
from tableside.ui.state.delve import DelveState
from tableside.ui.tab import StaleTapError
from tableside.ui.views.base import View

_DEPTH = Number("The dungeon level", 1, MAX_DEPTH)
_PLACE_FIELDS: dict[str, Callable[[str], object]] = {
    "name": lambda text: " ".join(text.split()),
    "depth": _DEPTH.read,
    "chance": Number("The chance of wanderers", 0, 6).read_optional,
    "every": Number("The turns between checks", 1, levels.MAX_TURNS_BETWEEN).read_optional,
    "table": str,
}


class DelveView(View):
    records = (saved.DELVE, saved.PILE, saved.PLANS, saved.ROOMS, FIGHT, PARTY, settings.CHOICES, OWN_ENTRY)

    def __init__(self, session: Session, argument: str = "") -> None:
        super().__init__(session, argument)
        self.state = DelveState(session)
        self.follow(self.state)
        self.head = widgets.html(classes="delve-head")
        self.now, self.tabs, self.log = (widgets.html() for _ in range(3))
        self.body = widgets.stack(classes="delve-body")
        self.loot = widgets.text("Loot", hint="300 gp, 2 gems 50, potion of healing", classes="grow drafted")
        self.hidden = widgets.check("Unidentified")
        self.level = (
            widgets.text("Name", hint="Optional", classes="grow drafted"),
            widgets.number("Level", 1),
            widgets.number("Rooms", 20),
        )
        self.foes = widgets.text("Monsters", hint="ogre, 2d6 orcs", classes="grow drafted")
        self.label = widgets.text("Name", hint="Optional", classes="grow drafted")
        add, take_out = widgets.button("Add", self._add_loot, primary=True), widgets.button("Take out", self._take_out)
        self.forms = {
            "loot": widgets.row(self.loot, self.hidden, add, take_out),
            "rooms": widgets.row(*self.level, widgets.button("Stock", self._stock, primary=True), classes="unprinted"),
            "saved": widgets.row(self.foes, self.label, widgets.button("Save", self._save, primary=True)),
        }
        self._tabs = delve_tabs.Tabs()
        self._step = ""
        self._drawn = 0

    def build(self) -> Viewable:
        entered = {self._add_loot: [self.loot], self._stock: self.level, self._save: [self.foes, self.label]}
        for act, fields in entered.items():
            for field in fields:
                field.param.watch(lambda _event, act=act: act(), "enter_pressed")
        return widgets.stack(self.head, self.now, self.tabs, *self.forms.values(), self.body, self.log, classes="delve")

    def step(self) -> str:
        return self._step

    def refresh(self) -> None:
        state, trip = self.state, self.state.trip()
        self._step = str(trip.clock)
        danger = danger_html(state.tally, running=bool(state.weighing), as_of=1, against=foes.described(state.against))
        page = delve_tabs.Page(trip, state.tab, state.opened, state.against, danger, self._drawn)
        blocks = self._tabs.blocks(page)
        panes = [*self.body.objects, *(widgets.html() for _ in blocks[len(self.body) :])]
        drawings = (
            (self.head, drawn.head_html(trip, self._step)),
            (self.now, drawn.now_html(page, self._step, self._tabs.pace(trip))),
            (self.tabs, drawn.tabs_html(state.tab)),
            (self.log, drawn.log_html(trip.delve.log)),
            *zip(panes, chain(blocks, repeat(Markup())), strict=False),
        )
        for pane, html in drawings:
            if pane.object != html:
                pane.object = html
        if len(panes) > len(self.body):
            self.body.objects = panes
        for tab, form in self.forms.items():
            form.visible = tab == state.tab and (tab != "rooms" or state.stocking or not trip.plans.place.rooms)

    def _reset_fields(self) -> None:
        """Make the next drawing differ, so that a field whose text is refused goes back to what is saved."""
        self._drawn += 1

    def on_open(self, args: Args) -> None:
        self.state.tab = args["hash"] if args["hash"] in drawn.TABS else next(iter(drawn.TABS))

    def on_tab(self, args: Args) -> None:
        self.state.tab = args["tab"]
        self._to_top()

    def _to_top(self) -> None:
        self.session.go(f"delve/#{self.state.tab}", replace=True)

    # The turn

    def on_next_turn(self, args: Args) -> None:
        self.state.play(turns.next_turn, outdoors=self.state.outdoors, override="override" in args)

    def on_rest(self, args: Args) -> None:
        self.state.play(turns.rest, outdoors=self.state.outdoors, override="override" in args)

    def on_light(self, args: Args) -> None:
        self.state.play(light.light, Lamp(args["kind"]))

    def on_put_out(self, _args: Args) -> None:
        self.state.play(light.put_out)

    def on_cast(self, args: Args) -> None:
        self.state.play(light.cast, args["who"], args["spell"])

    def on_attempt(self, args: Args) -> None:
        self.state.play(exploring.attempt, exploring.Task(args["task"]), args["who"], override="override" in args)

    def on_move_up(self, args: Args) -> None:
        self.state.play(marching.move_up, args["who"])

    def on_mules(self, args: Args) -> None:
        self.state.play(lambda trip: marching.set_mules(trip, trip.delve.mules + int(args["by"])))

    def on_laden(self, args: Args) -> None:
        self.state.play(marching.set_laden, args["value"] == "on")

    def on_load_rule(self, args: Args) -> None:
        choice = "armour" if args["value"] == "on" else "load"
        settings.save_rules(self.session.store, self.session.rules.choosing(_load.SWITCH, choice))

    def on_adjust(self, args: Args) -> None:
        self._here(args)
        field = args["field"]
        self._reset_fields()
        self.state.play(levels.adjust, **{field: _PLACE_FIELDS[field](args["value"])})

    # The encounter

    def on_encounter(self, _args: Args) -> None:
        self.state.play(encounters.meet, outdoors=self.state.outdoors)

    def on_reroll(self, args: Args) -> None:
        self.state.play(encounters.reroll, encounters.Part(args["part"]))

    def on_roll_on(self, args: Args) -> None:
        self._reset_fields()
        self.state.play(encounters.reroll, encounters.Part.MONSTERS, table=args["value"])

    def on_enter(self, args: Args) -> None:
        part = encounters.Part(args["part"])
        # A line of monsters that is refused stays, to be corrected.
        if part is not encounters.Part.MONSTERS:
            self._reset_fields()
        self.state.play(encounters.enter, part, args["value"])

    def on_talk(self, args: Args) -> None:
        self.state.play(encounters.talk, args.get("speaker", ""))

    def on_flee(self, args: Args) -> None:
        self.state.play(pursuit.flee, Side(args["side"]))

    def on_run(self, _args: Args) -> None:
        self.state.play(pursuit.run)

    def on_bait(self, args: Args) -> None:
        self.state.play(pursuit.drop_bait, food="food" in args)

    def on_move_on(self, args: Args) -> None:
        self.state.play(turns.move_on, override="override" in args)

    def on_dismiss(self, _args: Args) -> None:
        self.state.play(encounters.dismiss)

    def on_fight(self, _args: Args) -> None:
        self.state.play(encounters.fight)
        self.session.go("fight/")

    def on_take_spoils(self, args: Args) -> None:
        self.state.play(aftermath.take_spoils, lair="lair" in args)

    # Saved encounters, and their danger

    def _save(self) -> None:
        if not (self.foes.value_input or "").strip():
            raise RuleError("Type the monsters to save, such as ogre, 2d6 orcs.")
        self.state.play(prepared.save, self.foes.value_input or "", self.label.value_input or "")
        widgets.clear(self.foes, self.label)
        if self.state.can_weigh(groups := self.state.trip().plans.saved[-1].groups):
            self.state.weigh_against(groups)

    def on_save(self, _args: Args) -> None:
        self.state.play(prepared.save)

    def on_meet_saved(self, args: Args) -> None:
        self.state.play(prepared.meet, int(args["id"]))
        self._to_top()

    def on_delete_saved(self, args: Args) -> None:
        self.state.play(prepared.delete, int(args["id"]))

    def on_weigh(self, args: Args) -> None:
        trip = self.state.trip()
        if "id" in args:
            self.state.weigh_against(prepared.saved(trip, int(args["id"])).groups)
        else:
            self.state.weigh_against((trip.room(args["key"]) if "key" in args else encounters._present(trip)).groups)

    def on_stop_weighing(self, _args: Args) -> None:
        self.state.weighing = None

    def on_forget_danger(self, _args: Args) -> None:
        self.state.forget_danger()

    # The pile

    def _add_loot(self) -> None:
        self.state.play(pile.add, self.loot.value_input or "", hidden=bool(self.hidden.value))
        widgets.clear(self.loot)

    def _take_out(self) -> None:
        self.state.play(pile.take_out, self.loot.value_input or "")
        widgets.clear(self.loot)

    def on_drop(self, args: Args) -> None:
        name, count = args["name"], int(args["count"])
        if "worth" in args:
            loot = Loot(valuables=(Valuable(name, Fraction(args["worth"]), count),))
        else:
            loot = Loot(((name, count),)) if "coins" in args else Loot(items=(Item(name, count),))
        self.state.play(pile.drop, loot)

    def on_give(self, args: Args) -> None:
        if who := args.get("who") or args["value"]:
            self._reset_fields()
            self.state.play(pile.give, args["name"], who)

    def on_identify(self, args: Args) -> None:
        self.state.play(pile.identify, args["name"])

    def on_hide(self, args: Args) -> None:
        self.state.play(pile.hide, args["name"])

    def on_charge(self, args: Args) -> None:
        self.state.play(pile.change_charges, args["name"], int(args["by"]))

    # Town

    def on_sell(self, args: Args) -> None:
        self.state.play(town.sell, args["item"], Number("The price", 0, MAX_GOLD).read(args["price"]))

    def on_terms(self, args: Args) -> None:
        self._reset_fields()
        share, fee = Ratio("A share", 0, town.MAX_SHARE).read(args["share"]), args.get("fee", "")
        self.state.play(town.agree, args["who"], share, Number("A fee", 0, MAX_GOLD).read_optional(fee) or 0)

    def on_monsters_xp(self, args: Args) -> None:
        xp = Ratio("The monsters' experience", 0, MAX_XP)
        self._reset_fields()
        self.state.play(town.set_monsters_xp, xp.read(args["value"].strip() or 0))

    def on_come_home(self, args: Args) -> None:
        self.state.play(town.come_home, override="override" in args)

    def on_bank(self, args: Args) -> None:
        self.state.play(town.bank, withdraw="withdraw" in args)

    def on_buy(self, args: Args) -> None:
        number = Number("The number bought", 1, town.MAX_BOUGHT).read(args["number"])
        self.state.play(town.buy, args["ware"], number, override="override" in args)

    def on_hire(self, args: Args) -> None:
        modifier = Number("The modifier", -20, 20).read_optional(args["modifier"]) or 0
        roll = Number("The roll", 0, 99).read_optional(args["roll"])
        size = len(self.state.trip().party)
        self.state.play(
            hiring.hire, args["who"], args["applicant"], modifier=modifier, roll=roll, override="override" in args
        )
        self.session.set_fields(roll="", **({"applicant": ""} if len(self.state.trip().party) > size else {}))

    def on_forget_ill_will(self, _args: Args) -> None:
        self.state.play(hiring.forget_ill_will)

    def on_check_loyalty(self, _args: Args) -> None:
        self.state.play(hiring.check_loyalty)

    # Levels and rooms

    def _here(self, args: Args) -> int:
        """Return the number of the room that a control's `key` names. Refuse a control drawn for another level."""
        place, _, number = args["key"].partition("-")
        if place != str(self.session.store.get(saved.PLANS).place.id):
            raise StaleTapError("The level changed just before that tap, so it did nothing. Look again, and then tap.")
        return int(number or 0)

    def _stock(self) -> None:
        name, depth, rooms = (field.value_input or "" for field in self.level)
        self.state.play(levels.stock, _DEPTH.read(depth), Number("The number of rooms", 1, MAX_ROOMS).read(rooms), name)
        widgets.clear(self.level[0])
        self.state.param.update(stocking=False, opened="")

    def on_new_level(self, _args: Args) -> None:
        self.state.stocking = not self.state.stocking

    def on_go_to(self, args: Args) -> None:
        self._reset_fields()
        self.state.play(levels.go_to, int(args["value"]))

    def on_restock(self, args: Args) -> None:
        self._here(args)
        self.state.play(levels.restock, everything="everything" in args)

    def on_add_room(self, args: Args) -> None:
        self._here(args)
        self.state.play(levels.add_room)

    def on_delete_level(self, args: Args) -> None:
        self._here(args)
        self.state.play(levels.delete)

    def on_print(self, _args: Args) -> None:
        self.session.effect("print")

    def on_edit_room(self, args: Args) -> None:
        self.state.opened = "" if self.state.opened == args["key"] else args["key"]

    def on_reroll_room(self, args: Args) -> None:
        self.state.play(levels.reroll, self._here(args))

    def on_lock(self, args: Args) -> None:
        self.state.play(levels.lock, self._here(args), args["value"] == "on")

    def on_write(self, args: Args) -> None:
        field, text = args["field"], args["value"]
        if field == "kind":
            self.state.play(levels.write, self._here(args), kind=Contents(text))
        else:
            self.state.play(levels.write, self._here(args), kind=None, **{field: text})

    def on_meet_room(self, args: Args) -> None:
        self.state.play(levels.meet, self._here(args))
        self._to_top()

    def on_fight_room(self, args: Args) -> None:
        self.state.play(levels.fight, self._here(args))
        self.session.go("fight/")

    def on_take_treasure(self, args: Args) -> None:
        self.state.play(levels.take_treasure, self._here(args), override="override" in args)

    # Overland

    def on_plan(self, args: Args) -> None:
        field, text = args["field"], args["value"]
        self._reset_fields()
        if field == "rate":
            self.state.play(travel.plan, rate=Number("The movement rate", 1, travel.MAX_RATE).read_optional(text))
        else:
            self.state.play(travel.plan, **{field: text if field == "terrain" else text == "on"})

    def on_day(self, args: Args) -> None:
        spend = {"travel": travel.travel_a_day, "rest": travel.rest_a_day, "hunt": travel.hunt_a_day}[args["doing"]]
        self.state.play(spend, override="override" in args)


VIEW = DelveView
