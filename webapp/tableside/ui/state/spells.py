"""The spell browser's filters, its caster level, and the party caster whose book it shows."""

from __future__ import annotations

import param

from tableside.campaign import fight, history
from tableside.campaign.fight import _has_last_blow
from tableside.campaign.party import PARTY, current_party, save_party
from tableside.content.entries import Spell
from tableside.render.listings import Listed, SpellListing
from tableside.rules.basics.levels import _lowest_level_for
from tableside.rules.fight import downtime
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.party import casting
from tableside.rules.party.books import CASTERS, Book, books_of, slots
from tableside.rules.party.character import Character, Memorised
from tableside.ui.caster_level import CASTER_LEVEL
from tableside.ui.session import Session
from tableside.ui.state.browser import BrowserState, menu


class SpellsState(BrowserState[Spell]):
    """The spells' filters. `book` is a character's id, and a typed `caster_level` overrides that character's level."""

    filters = (*BrowserState.filters, "caster", "level", "book")

    caster = menu()
    level = menu()
    book = menu()
    caster_level = param.String()

    def __init__(self, session: Session) -> None:
        super().__init__(session, SpellListing())
        self.param.watch(self._use_their_level, "book")

    def _use_their_level(self, _event: object) -> None:
        if self.book:
            self.caster_level = ""

    def _heading(self, row: Listed[Spell]) -> str:
        spell, heading = row.entry, super()._heading(row)
        if spell.level is not None and spell.caster in CASTERS and (character := self.character):
            daily = slots(character, CharacterClass(spell.caster))[spell.level - 1 :]
            heading += f" · {daily[0]} a day" if daily else " · cannot cast these yet"
        return heading

    def _narrow(self, rows: list[Listed[Spell]]) -> list[Listed[Spell]]:
        known = {spell for book in self.books for spell in book.spells}
        return [
            row
            for row in rows
            if self.caster in ("", row.entry.caster)
            and self.level in ("", str(row.entry.level))
            and (not self.book or row.entry.id in known)
        ]

    def options(self) -> dict[str, dict[str, str]]:
        spells = [row.entry for row in self.played]
        levels = sorted({spell.level for spell in spells if spell.level is not None})
        return {
            **super().options(),
            "caster": {"": "Any", **{spell.caster: spell.caster.capitalize() for spell in spells if spell.caster}},
            "level": {"": "Any", **{str(level): str(level) for level in levels}},
            "book": {"": "All spells", **self._casters()},
        }

    def _casters(self) -> dict[str, str]:
        names: dict[str, str] = {}
        for place, character in enumerate(self.session.store.get(PARTY), 1):
            if any(map(character.level_in, CASTERS)):
                taken = character.name in (*names.values(), "All spells")
                names[character.id] = f"{character.name} (number {place})" if taken else character.name
        return names

    @property
    def character(self) -> Character | None:
        return self.session.store.get(PARTY).get(self.book) if self.book else None

    @property
    def books(self) -> tuple[Book, ...]:
        return books_of(character, self.session.library) if (character := self.character) else ()

    def open_book(self, character_id: str) -> None:
        """Show all of one caster's book, whatever was filtered before."""
        self.clear()
        self.update_choices()
        if character_id not in self._casters():
            raise RuleError("That caster is not in this campaign's party, so all spells are shown.")
        self.book = character_id

    @property
    def typed_level(self) -> int | None:
        return CASTER_LEVEL.read_optional(self.caster_level)

    @property
    def problem(self) -> str:
        """What is wrong with the typed level. Spells are then shown as if none were typed."""
        try:
            _ = self.typed_level
        except RuleError as error:
            return str(error)
        return ""

    def level_for(self, spell: Spell) -> int:
        """Return the caster level for a spell: the typed one, the chosen caster's, or the lowest that can cast it."""
        if not self.problem and (typed := self.typed_level):
            return typed
        character = self.character if spell.caster in CASTERS else None
        return (character and character.level_in(CharacterClass(spell.caster))) or _lowest_level_for(spell)

    def memorised(self, spell: Spell) -> tuple[int, int]:
        """Return how many copies of a spell the chosen caster has ready, and how many they have cast."""
        slots = character.spellbook.memorised if (character := self.character) else ()
        return slots.count(Memorised(spell.id)), slots.count(Memorised(spell.id, cast=True))

    def cast(self, spell_id: str, *, override: bool = False) -> None:
        session, spell = self.session, self.session.library.spell(spell_id)
        party = current_party(session.store)
        override = override or _has_last_blow(session.store, self.book)
        cast = casting.cast(party.character(self.book), spell, override=override)
        with history.change(session.store, f"{cast.value.name}: {cast.reasons[0]}"):
            save_party(session.store, "", party.with_character(cast.value))
            fight.play(session.store, session.referee(), downtime._time_spell, self.book, spell)
