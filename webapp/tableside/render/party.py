"""What the party's templates show, worked out from the rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from tableside.content._in_play import in_play
from tableside.content.entries import Spell
from tableside.content.library import Library
from tableside.dice import Roll
from tableside.render.engine import render
from tableside.render.fight_roster import left_of
from tableside.rules._armour import scale_of
from tableside.rules.basics.levels import level_title
from tableside.rules.basics.saves import Save
from tableside.rules.fight import _boons, _carried, _powers
from tableside.rules.fight.conditions import RULES, Condition
from tableside.rules.fight.party import _alone, _name_on_sheet, conditions_of
from tableside.rules.fight.state import Fight
from tableside.rules.house import scribing
from tableside.rules.in_force import RulesInForce
from tableside.rules.odnd import abilities, races
from tableside.rules.odnd.armour import Armour
from tableside.rules.odnd.classes import Ability, Alignment, CharacterClass, Race
from tableside.rules.party import _items, _load, advancement, books, casting, editing, equipment, figures, learning
from tableside.rules.party.character import Character, Item
from tableside.rules.party.checks import Outcome, checks_of
from tableside.rules.party.creation import Draft
from tableside.rules.party.learning import MAGIC_USER, Standing
from tableside.rules.words import capital

# The rolls that everyone has, with the captions that fit in the strip beside each name.
STRIP = {
    "attack": "THAC0",
    "damage": "Damage",
    **{f"save-{each}": each.value.capitalize() for each in Save},
    "open-doors": "Doors",
}
_CHOICES = {
    "RACES": {each.value: each.label for each in Race},
    "ALIGNMENTS": {each.value: each.label for each in Alignment},
    "ARMOURS": {each.value: each.label for each in Armour},
    "ABILITIES": tuple(Ability),
}


@dataclass(frozen=True)
class Rolled:
    """A check's result, as it shows on the button that rolled it."""

    caption: str
    text: str
    passed: bool | None

    @classmethod
    def of(cls, outcome: Outcome, rolls: Sequence[Roll]) -> Rolled:
        number = "".join(str(roll.total if roll.tested is None else roll.tested) for roll in rolls)
        sign = {True: " ✓", False: " ✗", None: ""}[outcome.passed]
        return cls((outcome.brief or number.replace("-", "−")) + sign, outcome.text, outcome.passed)


@dataclass(frozen=True)
class Prepared:
    """A spell, with how many of the slots that hold it are `ready` and how many are `spent`."""

    spell: Spell
    ready: int
    spent: int


@dataclass(frozen=True)
class Page:
    """One level of one class's spells. `owed` is how many more the book needs to reach the minimum for Intelligence."""

    level: int
    slots: int
    free: int
    owed: int
    spells: list[Prepared]
    to_copy: list[Spell]
    failed: list[Spell]


@dataclass(frozen=True)
class Held:
    """A condition as a sheet shows it. `left` follows its name, and `entry` is its rule."""

    condition: Condition
    name: str
    left: str
    entry: str
    note: str


def _held(condition: Condition, character: Character, clock: int) -> Held:
    written = next((each for each in character.conditions if each.name == _name_on_sheet(condition)), None)
    left = left_of(condition, clock)
    return Held(
        condition,
        written.name if written else capital(condition.label),
        left and (f": {left} left" if (condition.until or 0) > clock else f": {left}"),
        (written.entry if written else "") or condition.entry or RULES.get(condition.state, ""),
        written.note if written else "",
    )


class Sheet:
    """One character, with everything that the templates ask about them."""

    def __init__(self, character: Character, fight: Fight, library: Library, rules: RulesInForce) -> None:
        self.character, self.party, self.library, self.rules = character, fight.party, in_play(library), rules
        self._scale = scale_of(rules)
        held = conditions_of(fight, character.id)
        self.conditions = [_held(each, character, fight.clock) for each in held]
        self.checks = checks_of(character, rules, held)
        self.armour_class = figures.armour_class(character).value
        self.armour_class_now = _boons.armour_class_now(_alone(character, held))
        self.parry = figures.parry(character).value
        self.gains = advancement.level_gains(character)
        self.employer = self.party.get(character.employer)
        self.casts = any(each.character_class.casts for each in character.classes)

    @property
    def description(self) -> str:
        character = self.character
        classes = " / ".join(f"{each.character_class}\N{NO-BREAK SPACE}{each.level}" for each in character.classes)
        words = " ".join(filter(None, ["" if character.race is Race.HUMAN else character.race, classes]))
        serves = f"retainer of {self.employer.name}" if self.employer else "retainer" * character.is_retainer
        text = ", ".join(filter(None, [words, serves, "away" * character.away]))
        return capital(text)

    def spells(self, ids: Sequence[str]) -> list[Spell]:
        """Return the spells with these ids, leaving out any of the user's own that have since been deleted."""
        return [each for each in map(self.library.get, ids) if isinstance(each, Spell)]

    def has_use(self, item: Item) -> bool:
        """Whether an item has an effect that its holder chooses to use, as a wand or a potion does."""
        entry = _carried.entry_of(item, self.library)
        return entry is not None and bool(_powers.uses_of(entry.effects))

    def way_to_use(self, item: Item) -> str:
        return _items.way_to_use(_carried.entry_of(item, self.library))

    def spells_on(self, item: Item) -> list[Spell]:
        return list({each.id: each for each in _carried.spells_on(item, self.library)}.values())

    def _prepared(self, spell: Spell) -> Prepared:
        slots = [each.cast for each in self.character.spellbook.memorised if each.spell == spell.id]
        return Prepared(spell, slots.count(False), slots.count(True))

    @property
    def memorised(self) -> list[Prepared]:
        ids = dict.fromkeys(each.spell for each in self.character.spellbook.memorised)
        return [self._prepared(each) for each in sorted(self.spells(list(ids)), key=lambda spell: spell.level or 0)]

    def pages(self, book: books.Book) -> list[Page]:
        character, library, is_book = self.character, self.library, book.caster is MAGIC_USER
        slots, held = books.slots(character, book.caster), character.spellbook
        known, to_copy = self.spells(book.spells), self.spells(held.to_copy if is_book else ())
        failed = [each for each in self.spells(list(held.failed) if is_book else ()) if self._is(each, Standing.FAILED)]
        levels = {*range(1, len(slots) + 1), *(each.level or 0 for each in (*known, *to_copy, *failed))}
        return [
            Page(
                level,
                slots[level - 1] if level <= len(slots) else 0,
                casting.free_slots(character, book.caster, level, library),
                learning.owed(character, level, library) if is_book else 0,
                [self._prepared(each) for each in known if each.level == level],
                [each for each in to_copy if each.level == level],
                [each for each in failed if each.level == level],
            )
            for level in sorted(levels)
        ]

    def _is(self, spell: Spell, standing: Standing) -> bool:
        return learning.standing(self.character, spell, self.library) is standing

    @property
    def unknown_spells(self) -> list[Spell]:
        known = self.character.spellbook.known
        return [each for each in books.spell_list(MAGIC_USER, self.library) if each.id not in known]

    @property
    def class_choices(self) -> dict[str, str]:
        """The menu of classes: those that the race allows, then the other single classes, which a referee may allow."""
        held = tuple(each.character_class for each in self.character.classes)
        choices = (*races.classes_open_to(self.character.race), *((each,) for each in CharacterClass), held)
        return {"": "None", **{"/".join(each): races.written_classes(each) for each in choices if each}}

    @property
    def xp_bonuses(self) -> list[int]:
        """The percentage that each class's prime requisite would add to experience, ignoring any typed bonus."""
        plain = editing.with_xp_bonus(self.character, None)
        return [advancement._xp_bonus(plain, each.character_class).value for each in plain.classes]

    @property
    def new_retainers_morale(self) -> int | None:
        return figures._new_retainers_morale(self.character)

    @property
    def figures(self) -> list[tuple[str, figures.Figure, int]]:
        """Each figure that can be overridden, with what the rules would give."""
        plain = replace(self.character, overrides={})
        return [(key, figure, figure.of(plain).value) for key, figure in figures.FIGURES.items()]


def sheet_html(sheet: Sheet, tab: str, rolled: Mapping[tuple[str, str], Rolled]) -> Markup:
    character = sheet.character
    return render(
        "party/sheet.html",
        sheet=sheet,
        who=character,
        tab="sheet" if tab == "spells" and not sheet.casts else tab,
        rolled=rolled,
        STRIP=STRIP,
        warnings=editing.warnings(character, sheet.library),
        books=books.books_of(character, sheet.library) if tab == "spells" else (),
        limits=character.abilities and abilities.spell_limits(character.abilities.intelligence),
        exceptional=_exceptional(character),
        strength=figures.strength(character),
        worn_as=_items.worn_as,
        load=(load := _load.load_of(character, sheet.rules)),
        pace=_load.pace_of(character, load.value, sheet.rules),
        wares=equipment.wares().values(),
        level_title=level_title,
        next_level_at=advancement.next_level_at,
        scroll_cost=scribing.scroll_cost,
        **_CHOICES,
    )


def _exceptional(character: Character) -> bool:
    return character.abilities is not None and abilities.rolls_percentile(
        character.abilities.strength, fighter=character.is_fighter
    )


def draft_html(draft: Draft, library: Library) -> Markup:
    choices = []
    for each in races.classes_open_to(draft.race):
        limits = [races.level_limit(draft.race, held, draft.abilities).value for held in each]
        bars = draft.with_classes(each).objections
        tops = "to level " + " / ".join(str(top or "any") for top in limits) if any(limits) else ""
        choices.append(
            ("/".join(each), races.written_classes(each), str(bars[0]).rpartition("needs ")[2] if bars else "", tops)
        )
    return render(
        "party/draft.html",
        draft=draft,
        class_choices=choices,
        exceptional=draft.rolls_percentile,
        may_trade=draft.may_trade,
        library=library,
        **_CHOICES,
    )
