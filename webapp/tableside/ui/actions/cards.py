"""The page of spell cards: `cards/#odnd/sleep,odnd/light&level=5`."""

from __future__ import annotations

from urllib.parse import unquote

from tableside.content._own import is_own
from tableside.content.entries import ContentError, Spell
from tableside.content.texts import texts
from tableside.errors import TablesideError
from tableside.render.cards import card_html, cards_address
from tableside.render.engine import render
from tableside.ui.actions import action
from tableside.ui.caster_level import CASTER_LEVEL
from tableside.ui.session import Args, Session

MOST_SPELLS = 300
LONGEST_SPELL = 20_000


def _read(fragment: str) -> tuple[list[str], str]:
    """Return the spells' ids and the caster's level, still as text, from the address's fragment."""
    ids, _, level = unquote(fragment).partition("&level=")
    return [each.strip() for each in ids.split(",") if each.strip()], level


def _spell(session: Session, entry_id: str) -> Spell:
    library = session.library
    if entry_id not in library:
        why = " Your own spells are only on the device that has them." * is_own(entry_id)
        raise ContentError(f"There is no spell “{entry_id[:80]}”, so it has no card.{why}")
    spell = library.spell(entry_id)
    entries = (spell, *filter(None, map(library.get, spell.shows)))
    if sum(len(text) + 1 for each in entries for text in texts(each)) > LONGEST_SPELL:
        raise ContentError(f"{spell.title} is over {LONGEST_SPELL:,} characters, so it has no card. Print its page.")
    return spell


@action
def show(session: Session, args: Args) -> None:
    """Show the cards that the address asks for. Whatever in it cannot be used is reported above them."""
    (ids, typed), level, cards, problems = _read(args["hash"]), None, [], []
    if len(ids) > MOST_SPELLS:
        problems.append(f"Cards are made for {MOST_SPELLS} spells at a time, not {len(ids):,}.")
        ids = []
    try:
        level = CASTER_LEVEL.read_optional(typed)
    except TablesideError as error:
        problems.append(f"{error} The cards are for any level.")
    for each in ids:
        try:
            cards.append(card_html(_spell(session, each), level, session.library, session.rules))
        except ContentError as error:
            problems.append(str(error))
    session.fill("cards", render("cards/deck.html", cards=cards, level=level, problems=problems), fresh=True)
    session.effect("fit-cards")


@action
def set_level(session: Session, args: Args) -> None:
    session.go(cards_address(_read(args["hash"])[0], CASTER_LEVEL.read_optional(args["value"])), replace=True)
