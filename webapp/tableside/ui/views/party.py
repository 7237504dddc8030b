"""The party. `party/#ID` opens a character's sheet, and `party/#ID/spells` one part of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, repeat

from markupsafe import Markup
from panel.viewable import Viewable

from tableside.campaign import _bin
from tableside.campaign.fight import FIGHT
from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.party import _REMOVED, PARTY, _bring_back
from tableside.campaign.preferences import PREFERENCES
from tableside.campaign.settings import CHOICES
from tableside.render.engine import render
from tableside.render.fight import questions_html
from tableside.render.party import Sheet, draft_html, sheet_html
from tableside.render.party_roster import Roster
from tableside.rules._armour import scale_of
from tableside.rules.fight import _carried, downtime, prompts
from tableside.rules.fight._plans import Source
from tableside.rules.fight.conditions import State
from tableside.rules.inputs import Number
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.party import _items, editing, equipment, learning
from tableside.rules.party.character import MAX_FIGURE, Character
from tableside.ui import fight_fields, widgets
from tableside.ui.actions import casting
from tableside.ui.session import Args, Session
from tableside.ui.state import party_fields as fields
from tableside.ui.state.party import TABS, PartyState
from tableside.ui.views.base import View


class PartyView(View):
    records = (PARTY, FIGHT, CHOICES, OWN_ENTRY, PREFERENCES)

    def __init__(self, session: Session, argument: str = "") -> None:
        super().__init__(session, argument)
        self.state = PartyState(session)
        self.follow(self.state)
        self.above, self.below = widgets.html(), widgets.html()
        self.roster, self._lines = widgets.stack(classes="party-list"), Roster()
        self.typed = (
            widgets.text("Name", classes="grow drafted"),
            widgets.number("AC", signed=True),
            widgets.number("HP", classes="last-field"),
        )
        add, roll_up = (
            widgets.button("Add", self._add, primary=True),
            widgets.button("Roll up", self._roll_up),
        )
        self.quick_add = widgets.row(*self.typed, add, roll_up, classes="quick-add")
        self._drawn = 0

    def build(self) -> Viewable:
        for field in self.typed:
            field.param.watch(lambda _event: self._add(), "enter_pressed")
        return widgets.stack(widgets.stack(self.above, self.roster, classes="party-list"), self.quick_add, self.below)

    def _add(self) -> None:
        name, armour_class, hit_points = (field.value_input or "" for field in self.typed)
        if armour_class or hit_points:
            self.state.add_quickly(name, armour_class, hit_points)
        else:
            self.state.add_line(name)
        widgets.clear(*self.typed)

    def _roll_up(self) -> None:
        self.state.roll_abilities(self.typed[0].value_input or "")
        fight_fields.tell_unused(self.session, (field.value_input for field in self.typed[1:]))
        widgets.clear(*self.typed)

    def refresh(self) -> None:
        state, library, rules = self.state, self.session.library, self.session.rules
        scene, party, scale = state.scene(), state.party, scale_of(rules)
        self.typed[0].placeholder = f"Brom, or Brom {scale.figure(4)} 12, Pip thief 3 {scale.figure(7)} 9"
        self.typed[1].label = scale.label("AC")
        fight = replace(scene.fight, party=party)
        opened = party.get(state.opened)
        if opened:
            body = sheet_html(Sheet(opened, fight, library, rules), state.tab, state.rolled)
        else:
            body = draft_html(state.draft, library) if state.draft else Markup()
        # The count makes each drawing differ, so that a field whose text was refused goes back to what is saved.
        self._drawn += 1
        self.above.object = render(
            "party/tools.html",
            body=body,
            drawn=self._drawn,
            opened=opened,
            listed=bool(party) and not state.draft,
            modifier=state.modifier,
            real_dice=state.real_dice,
            wanted=state.wanted,
            questions=questions_html(scene),
        )
        self.quick_add.visible = listing = not opened and not state.draft
        self._show_roster(self._lines.blocks(fight, library, rules, state.rolled) if listing else [])
        binned = _bin._listed(self.session.store, _REMOVED)
        rule = library.entry("basics/healing")
        self.below.object = render("party/between.html", party=party, rule=rule, binned=binned) if listing else ""

    def _show_roster(self, blocks: list[Markup]) -> None:
        """Show the roster, with a pane for each block, so that a tap sends and redraws only one."""
        panes = [*self.roster.objects, *(widgets.html() for _ in blocks[len(self.roster) :])]
        for pane, html in zip(panes, chain(blocks, repeat("")), strict=False):
            if pane.object != html:
                pane.object = html
        if len(panes) > len(self.roster):
            self.roster.objects = panes

    def on_open(self, args: Args) -> None:
        opened, _, tab = args["hash"].partition("/")
        self.state.cancel_roll()
        self.state.param.update(opened=opened, tab=tab if tab in TABS else TABS[0], rolled={})

    def on_tab(self, args: Args) -> None:
        self.state.tab = args["tab"]

    def on_modify(self, args: Args) -> None:
        self.state.modifier = max(-MAX_FIGURE, min(MAX_FIGURE, self.state.modifier + int(args["by"])))

    def on_real_dice(self, args: Args) -> None:
        self.state.use_real_dice(args["value"] == "on")

    def on_answer(self, args: Args) -> None:
        self.state.answer(Number("The roll", 0, 100).read(args["number"]))

    def on_roll_for_me(self, _args: Args) -> None:
        self.state.answer(None)

    def on_cancel_roll(self, _args: Args) -> None:
        self.state.cancel_roll()

    def on_check(self, args: Args) -> None:
        self.state.check(args["key"], args.get("id", ""), override="override" in args)

    def on_roll_abilities(self, _args: Args) -> None:
        self.state.roll_abilities()

    def on_redraft(self, args: Args) -> None:
        self.state.redraft(args["field"], args["value"])

    def on_finish_draft(self, _args: Args) -> None:
        self.state.finish_draft()

    def on_drop_draft(self, _args: Args) -> None:
        self.state.cancel_roll()
        self.state.draft = None

    def on_edit(self, args: Args) -> None:
        self._lines.forget(args["id"])
        self.state.edit(args["id"], args["field"], args["value"])

    def on_hire(self, args: Args) -> None:
        self.state.add_quickly(args["name"], args["ac"], args["hp"], morale=args["morale"], employer=args["id"])

    def on_move(self, args: Args) -> None:
        self.state.save("Marching order", self.state.party.moving(args["id"], int(args["places"])))

    def on_remove(self, args: Args) -> None:
        self.state.remove(args["id"])
        self.session.go("party/")

    def on_bring_back(self, args: Args) -> None:
        _bring_back(self.session.store, args["item"])

    def _change(self, args: Args, label: str, change: Callable[[Character], Character]) -> None:
        self.state.change(args["id"], label, change)

    def on_heal(self, args: Args) -> None:
        self._change(args, "hit points", partial(editing.healed, points=int(args["points"])))

    def on_afflict(self, args: Args) -> None:
        self.state.play(downtime.afflict, args["id"], args["name"], fields.DAYS.read_optional(args["days"]))

    def on_cure(self, args: Args) -> None:
        self.state.play(downtime.cure, args["id"], State(args["state"]), args["name"])

    def on_decide(self, args: Args) -> None:
        """Answer one of the questions that time has brought."""
        typed = fight_fields.answer(args, args["prompt"])
        passed = args["passed"] == "yes" if "passed" in args else None
        self.state.play_aloud(partial(prompts.answer, prompt_id=int(args["prompt"]), passed=passed, **typed))
        if passed is not None:
            fight_fields.tell_unused(self.session, fight_fields.dice(args))

    def on_add_weapon(self, args: Args) -> None:
        entries, dice = self.session.library, self.session.dice
        self._change(args, "weapons", partial(_carried.with_weapon, written=args["name"], entries=entries, dice=dice))

    def on_wield(self, args: Args) -> None:
        self._change(
            args, "weapon in hand", lambda who: equipment.wielding(who, equipment._place_of(who, args["weapon"]))
        )

    def on_drop_weapon(self, args: Args) -> None:
        self._change(
            args, "weapons", lambda who: equipment.without_weapon(who, equipment._place_of(who, args["weapon"]))
        )

    def on_add_item(self, args: Args) -> None:
        entries, dice = self.session.library, self.session.dice
        self._change(
            args, "things carried", partial(_carried.with_item, written=args["name"], entries=entries, dice=dice)
        )

    def on_item(self, args: Args) -> None:
        self._change(args, "things carried", partial(equipment.with_item, name=args["name"], count=int(args["count"])))

    def on_identify(self, args: Args) -> None:
        self._change(args, f"{args['name']} is identified", partial(_items.identifying, name=args["name"]))

    def on_wear(self, args: Args) -> None:
        self._change(args, f"puts on {args['name']}", partial(_items.wearing, name=args["name"]))

    def on_take_up(self, args: Args) -> None:
        name = args["name"]
        self._change(args, f"takes up {name}", partial(_carried.taking_up, name=name, entries=self.session.library))

    def on_put_away(self, args: Args) -> None:
        self._change(args, f"puts away {args['name']}", partial(_items.putting_away, name=args["name"]))

    def on_charge(self, args: Args) -> None:
        name = args["name"]
        self._change(args, f"charges of {name}", partial(_items.charging, name=name, change=int(args["by"])))

    def on_to_pile(self, args: Args) -> None:
        from tableside.campaign import delve
        from tableside.rules.delve import pile

        store, referee = self.session.store, self.session.referee()
        delve.play(store, referee, pile.take_back, args["name"], args["id"], weapon="weapon" in args)

    def on_buy(self, args: Args) -> None:
        self.state.act(args["id"], lambda who, _: equipment.buy(who, args["ware"]))

    def on_gain_level(self, args: Args) -> None:
        self.state.gain_level(
            args["id"], CharacterClass(args["class"]), int(args["level"]), override="override" in args
        )

    def on_award_one(self, args: Args) -> None:
        self.state.award_one(args["id"], fields.XP.read(args["xp"]))

    def on_award(self, args: Args) -> None:
        self.state.award(fields.XP.read_optional(args["monsters"]) or 0, fields.GOLD.read_optional(args["gold"]) or 0)

    def on_spell(self, args: Args) -> None:
        source = {"cast": Source.SPELL, "read": Source.SCROLL}.get(args["use"])
        if not (source and casting.opens_for_sheet(self.session, args["id"], source, args["spell"])):
            self.state.use_spell(args["id"], args["use"], args["spell"], override="override" in args)

    def on_roll_down(self, args: Args) -> None:
        level, entries = int(args["level"]), self.session.library
        self.state.act(args["id"], lambda who, dice: learning.roll_down_list(who, level, dice=dice, entries=entries))

    def on_rest(self, args: Args) -> None:
        days = fields.DAYS_OF_REST.read_optional(args.get("days", "")) or 0
        self.state.play_aloud(partial(downtime.rest, days=days, who=args.get("id", "")))


VIEW = PartyView
