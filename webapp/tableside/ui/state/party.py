"""The party's page: who is open, the last rolls, and a roll that waits for the table's dice."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, Concatenate, ParamSpec

import param

from tableside.campaign import fight as saved
from tableside.campaign import history, journal
from tableside.campaign.party import PARTY, _remove, current_party, save_party
from tableside.campaign.preferences import PREFERENCES
from tableside.campaign.store import CURRENT
from tableside.content import markup
from tableside.content.entries import Spell
from tableside.dice import Roll
from tableside.rules._armour import scale_of
from tableside.rules.fight import downtime
from tableside.rules.fight.party import conditions_of
from tableside.rules.fight.prompts import question
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask, Topic
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.abilities import trade_for_dexterity
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.party import advancement, casting, creation, editing, figures, learning, typed_line
from tableside.rules.party.character import Character, Party, _check_unused, _renamed
from tableside.rules.party.typed_dice import NumberWanted, TypedDice
from tableside.rules.working import Reason, Worked
from tableside.ui import sheet_rolls
from tableside.ui.session import Session
from tableside.ui.state import party_fields as fields

TABS = ("sheet", "spells", "gear", "figures")
SHOWN_SENTENCES = 10
P = ParamSpec("P")
_TAKE_TIME = {"copy": downtime.copy_spell, "scroll": downtime.make_scroll}
Work = Callable[[TypedDice], None]


def _remarks(newcomers: Sequence[Character], party: Party) -> list[str]:
    """Return notices of newcomers who were renamed, or whose line, like `Zed ranger 3`, was all read as a name."""
    doubts = (
        f"{each.name} has no class: all of that was read as the name. Choose one on the sheet."
        for each in newcomers
        if not each.classes and re.fullmatch(r".+ .+ [0-9]+", each.name)
    )
    return [*_renamed(newcomers, party), *doubts]


class PartyState(param.Parameterized):
    """What the party's page shows, and its actions. The party is in the store. All rolls go through `attempt`."""

    opened = param.String("", doc="The id of the character whose sheet is open")
    tab = param.String(TABS[0], doc="The part of the sheet that is shown")
    draft = param.Parameter(None, doc="The character being rolled up")
    modifier = param.Integer(0, doc="For the next check only")
    wanted = param.Parameter(None)
    rolled = param.Dict({}, doc="The last checks, by character and key")

    def __init__(self, session: Session) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.session = session
        self._waiting: tuple[Work, tuple[int, ...]] | None = None
        session.store.watch(CURRENT, self._start_afresh)

    def _start_afresh(self) -> None:
        """Forget the open sheet and the rolls when the campaign changes, since ids repeat between campaigns."""
        self._waiting = None
        self.param.update(opened="", wanted=None, rolled={})

    @property
    def party(self) -> Party:
        return current_party(self.session.store)

    @property
    def real_dice(self) -> bool:
        """Whether the page asks for each die's number, in place of rolling it."""
        return self.session.store.get(PREFERENCES).real_dice

    def use_real_dice(self, on: bool) -> None:
        self.session.store.put(PREFERENCES, replace(self.session.store.get(PREFERENCES), real_dice=on))
        self.cancel_roll()

    def scene(self) -> Scene:
        """Return the campaign as the fight's rules see it, for reading only."""
        return self.session.referee().scene(saved.current_fight(self.session.store))

    def save(self, label: str, party: Party) -> None:
        if party != self.party:
            save_party(self.session.store, label, party)

    def play(self, action: Callable[Concatenate[Scene, P], object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Do something that runs on the campaign's clock, and needs no word in the log of rolls."""
        saved.play(self.session.store, self.session.referee(), action, *args, **kwargs)

    def play_aloud(self, action: Callable[[Scene], object]) -> None:
        """Play an action and put its outcome in the roll log. If real dice are in use, their numbers are asked for."""

        def work(dice: TypedDice) -> None:
            store, referee = self.session.store, self.session.referee(dice)
            earlier = saved.current_fight(store).prompts
            outcome = saved.play(store, referee, action)
            scene = referee.scene(outcome.fight)
            asked = (each for each in outcome.fight.prompts if each not in earlier and each.ask is not Ask.REMINDER)
            told = [*(each.text for each in outcome.lines), *(f"{question(scene, each).text}." for each in asked)]
            working = (Reason(markup.escape(text), each.rule) for each in outcome.lines for text in each.working)
            rest = (Reason(markup.escape(text)) for text in told[SHOWN_SENTENCES:])
            result = markup.escape(" ".join(told[:SHOWN_SENTENCES]))
            self._log("", result, (), Worked(None, (*rest, *working)))

        self.attempt(work)

    def attempt(self, work: Work, numbers: tuple[int, ...] = (), *, roll_the_rest: bool = False) -> None:
        """Run `work`, and if it needs a real die's number, ask for that.

        `work` starts again with each number typed, so it must change nothing until its last roll is made.
        """
        try:
            work(TypedDice(numbers, self.session.dice if roll_the_rest or not self.real_dice else None))
        except NumberWanted as wanted:
            self._waiting, self.wanted = (work, numbers), wanted
        else:
            self.cancel_roll()

    def answer(self, number: int | None) -> None:
        """Give the number that is `wanted`. None has it rolled, with any that follow."""
        if self._waiting:
            work, numbers = self._waiting
            self.attempt(work, numbers if number is None else (*numbers, number), roll_the_rest=number is None)

    def cancel_roll(self) -> None:
        self._waiting = self.wanted = None

    def _log(self, title: str, result: str, rolls: Sequence[Roll], found: Worked[Any], entry: str = "") -> None:
        self.session.log(sheet_rolls.line_of(self.session, self.session.rules, title, result, rolls, found, entry))

    def change(self, character_id: str, label: str, change: Callable[[Character], Character]) -> None:
        character = self.party.character(character_id)
        self.save(f"{character.name}: {label}", self.party.with_character(change(character)))

    def act(
        self,
        character_id: str,
        rule: Callable[[Character, TypedDice], Worked[Character]],
        *,
        log: bool = True,
        casts: Spell | None = None,
    ) -> None:
        """Apply a rule whose first reason says what happened. A spell that it `casts` goes on the clock."""

        def work(dice: TypedDice) -> None:
            found = rule(self.party.character(character_id), dice)
            done, *reasons = found.reasons
            with history.change(self.session.store, f"{found.value.name}: {done}"):
                self.change(character_id, str(done), lambda _: found.value)
                if casts:
                    self.play(downtime._time_spell, character_id, casts)
            if log:
                self._log(found.value.name, done.text, dice.rolls, replace(found, reasons=tuple(reasons)), done.entry)

        self.attempt(work)

    def edit(self, character_id: str, field: str, text: str) -> None:
        if field == "notes":
            # They are no part of the history, so nothing else may be saved with them.
            stored = self.session.store.get(PARTY)
            return self.session.store.put(
                PARTY, stored.with_character(replace(stored.character(character_id), notes=text))
            )
        if field == "figure:armour-class":
            text = scale_of(self.session.rules).stored(typed_line.ARMOUR_CLASS, text)
        if field == "employer":
            name = self.party.character(character_id).name
            return self.save(f"{name}: employer", editing.hired(self.party, character_id, text))

        def work(dice: TypedDice) -> None:
            after = fields.edited(self.party.character(character_id), field, text, dice=dice)
            if after.name != self.party.character(character_id).name:
                _check_unused(after.name, (each.name for each in self.party if each.id != character_id))
            self.change(character_id, field.replace(":", " ").replace("-", " "), lambda _: after)
            if dice.rolls:
                self._log(after.name, f"{after.max_hit_points} hit points", dice.rolls, Worked(None), "odnd/hit-dice")

        return self.attempt(work)

    def add_quickly(
        self, name: str, armour_class: str, hit_points: str, *, morale: str = "", employer: str = ""
    ) -> None:
        """Add a character from a typed name, armour class and hit points.

        A retainer comes just after their `employer`, and needs `morale` unless the employer's Charisma gives it.
        """
        if employer and not morale.strip():
            morale = str(figures._new_retainers_morale(self.party.character(employer)) or "")
        figure = scale_of(self.session.rules).read(typed_line.ARMOUR_CLASS, armour_class)
        character = typed_line.described(name, figure, typed_line.HIT_POINTS.read(hit_points))
        party = self.party.adding(replace(character, morale=fields.MORALE.read(morale) if employer or morale else None))
        newcomer, notes = party.characters[-1], _remarks([character], party)
        if employer:
            place = party.characters.index(party.character(employer)) + 1
            party = editing.hired(party, newcomer.id, employer).moving(newcomer.id, place - len(party) + 1)
        self.save(f"Add {newcomer.name}", party)
        self._tell(notes)

    def add_line(self, line: str) -> None:
        """Add everyone on a line such as `Brom 2 24, Pip thief 3 7 12`, or nobody if any of it is refused."""
        self._add(typed_line.read_characters(line, rules=self.session.rules))

    def _add(self, newcomers: Sequence[Character]) -> None:
        party = reduce(Party.adding, newcomers, self.party)
        self.save(f"Add {', '.join(each.name for each in party.characters[-len(newcomers) :])}", party)
        self._tell(_remarks(newcomers, party))

    def _tell(self, sentences: Sequence[str]) -> None:
        if sentences:
            self.session.toast(" ".join(sentences[:SHOWN_SENTENCES]))

    def remove(self, character_id: str) -> None:
        _remove(self.session.store, character_id)

    def roll_abilities(self, name: str = "") -> None:
        """Start a draft, or give the open one new scores."""

        def work(dice: TypedDice) -> None:
            scores = creation.roll_abilities(dice=dice)
            self.draft = replace(self.draft, abilities=scores) if self.draft else creation.Draft(scores, name)
            totals = ", ".join(str(roll.total) for roll in dice.rolls)
            self._log("Abilities", totals, dice.rolls, Worked(None), "basics/rolling-up")

        self.attempt(work)

    def redraft(self, field: str, text: str) -> None:
        if self.draft and field == "trade":
            self.draft = replace(self.draft, abilities=trade_for_dexterity(self.draft.abilities, 1).value)
        elif self.draft:
            self.draft = fields.redrafted(self.draft, field, text)

    def finish_draft(self) -> None:
        def work(dice: TypedDice) -> None:
            if self.draft:
                found = creation.roll_up(self.draft, dice=dice, entries=self.session.library)
                self._add([found.value])
                self.draft = None
                done, *reasons = found.reasons
                self._log(
                    self.party.characters[-1].name, done.text, dice.rolls, Worked(None, tuple(reasons)), done.entry
                )

        self.attempt(work)

    def check(self, key: str, character_id: str = "", *, override: bool = False) -> None:
        """Roll one character's check, or with no id that of everyone who is present and on their feet."""

        def work(dice: TypedDice) -> None:
            party, store, rules = self.party, self.session.store, self.session.rules
            fight, results = saved.current_fight(store), {}
            rollers = [party.character(character_id)] if character_id else party.standing
            if not rollers:
                raise RuleError("Nobody is present and standing to make the roll.")
            for each in rollers:
                held, able = conditions_of(fight, each.id), override or saved._has_last_blow(store, each.id)
                results[each.id, key] = sheet_rolls.roll(
                    each, key, rules, held, modifier=self.modifier, override=able, dice=dice
                )
            marks = {place: each.log(self.session, rules) for place, each in results.items()}
            self.param.update(rolled=marks, modifier=0)

        self.attempt(work)

    def use_spell(self, character_id: str, use: str, spell_id: str, *, override: bool = False) -> None:
        entries = self.session.library
        if not spell_id:
            raise RuleError("Choose a spell first.")
        spell: Spell = entries.spell(spell_id)
        if use in _TAKE_TIME:
            return self.play_aloud(lambda scene: _TAKE_TIME[use](scene, character_id, spell))
        override = override or saved._has_last_blow(self.session.store, character_id)
        struck_out = Reason(f"Strikes out {learning.named(spell)}")
        rules: dict[str, Callable[[Character, TypedDice], Worked[Character]]] = {
            "know": lambda who, dice: learning.roll_to_know(who, spell, dice=dice, entries=entries),
            "write-in": lambda who, _: learning.write_in(who, spell),
            "strike-out": lambda who, _: Worked(learning.strike_out(who, spell.id), (struck_out,)),
            "memorise": lambda who, _: casting.memorise(who, spell, entries),
            "give-up": lambda who, _: casting.give_up(who, spell),
            "cast": lambda who, _: casting.cast(who, spell, override=override),
            "read": lambda who, _: casting.read_scroll(who, spell, override=override),
        }
        casts = spell if use in ("cast", "read") else None
        return self.act(character_id, rules[use], log=bool(casts) or use == "know", casts=casts)

    def gain_level(self, character_id: str, held: CharacterClass, level: int, *, override: bool = False) -> None:
        """Raise a character to exactly this level in one class, so that a repeated tap cannot give a second level."""

        def rule(who: Character, dice: TypedDice) -> Worked[Character]:
            advancement._check_due(who, held, level)
            return advancement.gain_level(who, held, dice=dice, override=override)

        self.act(character_id, rule)

    def award_one(self, character_id: str, xp: int) -> None:
        def rule(who: Character, _dice: TypedDice) -> Worked[Character]:
            earned = advancement.award_xp(who, xp)
            gained = advancement.total_xp(earned.value) - advancement.total_xp(who)
            return replace(earned, reasons=(Reason(f"Earns {gained:,} XP"), *earned.reasons))

        self.act(character_id, rule)

    def award(self, monsters: int, gold: int) -> None:
        if not monsters and not gold:
            raise RuleError("Enter the experience for monsters, or the treasure, or both.")
        shared = advancement.share_out(self.party, monsters, gold, self.session.rules)
        each, *reasons = shared.reasons
        store, paid = self.session.store, reasons.pop(0) if gold else None
        with history.change(store, f"Share {each}" + (f", and {gold:,} gp" if gold else "")):
            if paid:
                journal.add_note(store, f"{paid}.", saved.game_time(store), Topic.TREASURE)
            self.save("", shared.value)
        result = f"{each.text}. {paid.text}" if paid else each.text
        self._log("Experience", result, (), replace(shared, reasons=tuple(reasons)))
