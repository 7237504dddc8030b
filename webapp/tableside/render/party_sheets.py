"""Sheets that leave the party's page: to read and roll from a link, on paper, and in a wiki's markup."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from tableside.campaign._sheet_links import Parcel
from tableside.content import markup
from tableside.content._effect_words import entry_in_words
from tableside.content._in_play import by_the_book, source
from tableside.content.entries import Spell
from tableside.content.scaling import Scaled, shown_at_level
from tableside.dice.roll import minus
from tableside.exchange.writers.documents import Grid, Heading, Items, Page, Paragraph, Piece, anchor
from tableside.exchange.writers.runs import Export, Run, Runs, one_line, plain, tidied
from tableside.render.engine import render
from tableside.render.party import Prepared, Rolled, Sheet
from tableside.rules.odnd.classes import Ability
from tableside.rules.party import _load, advancement, books, equipment, figures
from tableside.rules.party._changes import item_in_words, slots_in_words, title_of
from tableside.rules.party.character import Character
from tableside.rules.party.checks import Check, Kind, checks_of
from tableside.rules.words import counted

_WEAPON_COLUMNS = {"attack": "THAC0", "damage": "Damage", "damage-large": "Large foe", "backstab": "Backstab"}


@dataclass(frozen=True)
class SpellLevel:
    """One level of one class's spells."""

    heading: str
    caster_level: int
    spells: list[Prepared]


def holding(who: Character, weapon: int) -> Character:
    """Return the character with only the weapon at index `weapon`, which is then the one in hand."""
    return equipment.with_gear(who, weapons=who.gear.weapons[weapon : weapon + 1])


class WholeSheet(Sheet):
    """All that there is to say of one character of a parcel, in the order of a printed sheet."""

    def __init__(self, parcel: Parcel, character_id: str) -> None:
        super().__init__(parcel.fight.party.character(character_id), parcel.fight, parcel.library, parcel.rules)

    @property
    def vitals(self) -> dict[str, str]:
        who = self.character
        pace = _load.pace_of(who, _load.load_of(who, self.rules).value, self.rules).value
        found = {
            "Hit points": f"{minus(who.hit_points)} of {who.max_hit_points}",
            self._scale.label("Armour class"): minus(self._scale.figure(self.armour_class_now)),
            "Move": f"{pace.turn}′ ({pace.round}′)",
            "Alignment": who.alignment.label,
        }
        return found | ({"Foes’ attacks": f"−{self.parry}"} if self.parry else {})

    @property
    def scores(self) -> dict[str, str]:
        scores = self.character.abilities
        return {each.short: scores.written(each) for each in Ability} if scores else {}

    @property
    def saves(self) -> list[Check]:
        return [each for each in self.checks.values() if each.kind is Kind.SAVE]

    @property
    def skills(self) -> list[Check]:
        return [each for each in self.checks.values() if each.kind is not Kind.SAVE and each.key not in _WEAPON_COLUMNS]

    @cached_property
    def weapons(self) -> list[tuple[str, Mapping[str, Check]]]:
        """Each weapon's name, with the character's checks while it is in hand."""
        who, held = self.character, tuple(each.condition for each in self.conditions)
        return [
            (item_in_words(each.item) if each.item else str(each), checks_of(holding(who, place), self.rules, held))
            for place, each in enumerate(who.gear.weapons or (figures.ANY_WEAPON,))
        ]

    @property
    def weapon_columns(self) -> dict[str, str]:
        return {key: text for key, text in _WEAPON_COLUMNS.items() if any(key in rolls for _, rolls in self.weapons)}

    @property
    def particulars(self) -> dict[str, str]:
        """Experience, conditions and what they own, each as one line."""
        who, gear = self.character, self.character.gear
        progress = []
        for each in who.classes:
            due, named = advancement.next_level_at(who, each), f" as a {each.character_class}" * (len(who.classes) > 1)
            progress.append(f"{each.xp:,}{named}" + (f" (level {each.level + 1} at {due:,})" if due else ""))
        worn = [(gear.armour.label, gear.armour_plus)] * (gear.armour != "none")
        worn += [("Shield", gear.shield_plus)] * gear.shield
        found = {
            "Experience": "; ".join(progress) or f"{who.xp:,}",
            "Conditions": "; ".join(f"{c.name}{c.left}" + f" ({c.note})" * bool(c.note) for c in self.conditions),
            "Armour": ", ".join(name + f" {markup.signed(plus)}" * bool(plus) for name, plus in worn),
            "Gold": f"{gear.gold:,} gp" + f", and {gear.banked:,} gp left in town" * bool(gear.banked),
            "Carried": "; ".join(map(item_in_words, gear.items)),
        }
        return {label: text for label, text in found.items() if text}

    @cached_property
    def spell_levels(self) -> list[SpellLevel]:
        held, found = books.books_of(self.character, self.library), []
        for book in held:
            for page in self.pages(book):
                name = f"{book.caster.label} level" if len(held) > 1 else "Level"
                heading = f"{name} {page.level}, {counted(page.slots, 'slot')}"
                found.append(SpellLevel(heading, book.caster_level, page.spells))
        return found

    @property
    def spell_notes(self) -> dict[str, str]:
        """The rest of the spellbook, as text by label: scrolls, spells to copy, failed and unlisted spells, and ink."""
        book, listed = self.character.spellbook, {s.spell.id for each in self.spell_levels for s in each.spells}
        unlisted = dict.fromkeys((*book.known, *(each.spell for each in book.memorised)))
        groups = {
            "Scrolls": book.scrolls,
            "To copy": book.to_copy,
            "Failed to know": [each for each in book.failed if each not in listed],
            "Other spells": [each for each in unlisted if each not in listed],
        }
        found = {label: "; ".join(title_of(each, self.library) for each in ids) for label, ids in groups.items() if ids}
        return found | ({"Ink": f"for {counted(book.ink, 'spell')}"} if book.ink else {})

    def scaled(self, spell: Spell, level: int) -> list[Scaled]:
        return shown_at_level(spell, level)

    def pieces(self, *, book: bool) -> Iterator[Piece]:
        """Yield the sheet as the pieces of a document for export; with `book`, only its spells and notes."""
        who = self.character
        title = one_line(f"{who.name}’s spells" if book else who.name)
        yield Heading(title, anchor(title))
        if self.description:
            yield Paragraph(_text(self.description))
        if not book:
            yield _labelled(self.vitals | self.particulars)
            if self.scores:
                yield _grid(list(self.scores), [list(self.scores.values())])
            yield _grid([each.label for each in self.saves], [[each.shown for each in self.saves]])
            columns = self.weapon_columns
            rows = [
                [name, *(rolls[key].shown if key in rolls else "–" for key in columns)] for name, rolls in self.weapons
            ]
            yield _grid(["Weapon", *columns.values()], rows)
            yield _labelled({each.label: each.shown for each in self.skills})
        for level in self.spell_levels:
            yield Heading(level.heading)
            spells = [
                _text(s.spell.title + f" ({slots_in_words(s.ready, s.spent)})" * bool(s.ready or s.spent))
                for s in level.spells
            ]
            yield Items(spells) if spells else Paragraph(_text("No spells."))
        if self.spell_notes:
            yield Heading("Also held")
            yield _labelled(self.spell_notes)
        if who.notes.strip():
            yield Heading("Notes")
            yield from (Paragraph(_text(line)) for line in who.notes.splitlines() if line.strip())


def _text(text: str) -> Runs:
    return tidied([Run(text)])


def _labelled(lines: Mapping[str, str]) -> Items:
    return Items([tidied([Run(f"{label}:", bold=True), Run(f" {text}")]) for label, text in lines.items()])


def _grid(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Grid:
    return Grid(list(map(_text, header)), [list(map(_text, row)) for row in rows])


def lay_out(parcel: Parcel, job: Export) -> Iterator[Piece]:
    """Yield the pieces of a document that has every sheet, and then the user's own entries that the sheets use."""
    for each in parcel.carried:
        yield from WholeSheet(parcel, each.sheet.id).pieces(book=parcel.book)
    for entry in parcel.entries:
        if not parcel.book or isinstance(entry, Spell):
            yield from Page(entry, job).pieces()


def differs_by_the_book(parcel: Parcel) -> bool:
    """Whether the campaign's versions of tables make these sheets read otherwise than they do in a link."""
    if source.get().current is None:
        return False
    in_force = parcel_html(parcel)
    with by_the_book():
        return parcel_html(parcel) != in_force


def parcel_html(parcel: Parcel) -> Markup:
    job = Export((), parcel.library, "")
    own = [
        (entry, [plain(fact) for fact in Page(entry, job).facts()], entry_in_words(entry, parcel.library))
        for entry in parcel.entries
    ]
    sheets = [WholeSheet(parcel, each.sheet.id) for each in parcel.carried]
    return render("sheet/parcel.html", sheets=sheets, book=parcel.book, own=own, rolled={})


def rolls_html(sheet: WholeSheet, rolled: Mapping[tuple[int, str], Rolled]) -> Markup:
    """Render a sheet's buttons for rolls, with the results in `rolled`, by weapon's index and check's key."""
    return render("sheet/rolls.html", sheet=sheet, rolled=rolled)
