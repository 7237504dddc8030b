"""The search box."""

import re
from dataclasses import replace

from markupsafe import escape

from tableside.content._in_play import version_of
from tableside.content.entries import Entry
from tableside.content.search import index, search
from tableside.dice import DiceError, Expression, parse
from tableside.render.engine import render
from tableside.render.entries import at_a_glance, kind_of
from tableside.render.tools import game_played_on, tools_for
from tableside.rules._armour import scale_of
from tableside.rules._questions.answering import Reply, reply
from tableside.rules._questions.phrasebook import phrasebook
from tableside.rules._questions.tokens import phrase
from tableside.ui.actions import action
from tableside.ui.session import Args, Session

SHOWN = 12


def _roll_in(query: str) -> Expression | None:
    """The query as dice, unless it has none to throw."""
    try:
        roll = parse(query) if re.search(r"(?i)d[\d%f]|\d\W*(in\W*)?\d", query) else None
    except DiceError:
        return None
    return roll if roll and roll.minimum != roll.maximum else None


def _kind(entry: Entry) -> str:
    """What an entry is, and whether the campaign uses another table in its place."""
    version = version_of(entry.id)
    return kind_of(entry) + (" · This campaign uses yours instead" if version and version.id != entry.id else "")


def _naming_versions(asked: Reply) -> Reply:
    """Add the versions of tables that an answer rests on to what is shown beneath it, since its working is not."""
    versions = (version_of(each.entry) for each in (asked.answer.working if asked.answer else ()))
    return replace(asked, given=(*asked.given, *dict.fromkeys(each.title for each in versions if each)))


@action
def find(session: Session, args: Args) -> None:
    """Show the results for `query`: entries, tools, a roll and a calculator's answer.

    `page` is the open page's address.
    """
    query, library, games = args["query"], session.library, session.games
    asked = reply(query, library, session.rules, packs=games)
    asked = asked and _naming_versions(asked)
    hits = session.search(query, limit=SHOWN, packs=games, in_use=game_played_on(args.get("page", "")))
    hits = [hit for hit in hits if not asked or hit.id != asked.entry.id]
    found = [(hit, entry, _kind(entry), at_a_glance(entry)) for hit in hits if (entry := library.get(hit.id))]
    # An entry that is named as typed is what Enter should open.
    named = bool(hits) and hits[0].title.casefold().startswith(query.casefold())
    roll = _roll_in(query)
    # "d6 weather" and "1-2 surprise" may be about an entry, where "2d6 rats" is a roll.
    is_sought = named or asked or (roll and roll.label and not re.search(r"(?i)\dd[\d%f]|^\W|^roll", query))
    html = render(
        "results.html",
        roll=roll,
        roll_at=int(bool(found and is_sought)),
        typed=query,
        scale=scale_of(session.rules),
        asked=asked,
        asked_at=int(bool(asked and hits and (not asked.leads or phrase(hits[0].title) == phrase(query)))),
        found=found,
        tools=tools_for(query),
        tools_at=int(named),
        rules=session.rules,
        packs=library.packs,
        query=query[:60],
        hidden=len(games) < len(library.packs),
        unsearched=session.own_index.unsearched,
    )
    session.fill("results", html, fresh=True)


@action
def prepare(session: Session, args: Args) -> None:
    """Load the books' search index and the phrasebook before they are needed, and pause the user's own index.

    The page then calls `take` with each piece of that index that it has kept, and then `resume`. With `without_index`,
    this visit indexes none of the user's entries.
    """
    search("dice", [index()], limit=1)
    phrasebook()
    if args.get("without_index") == "on":
        session.own_index.turn_off()
    else:
        session.own_index.pause()


@action
def take(session: Session, args: Args) -> None:
    session.own_index.take(args["name"], args["text"])


@action
def resume(session: Session, _args: Args) -> None:
    session.own_index.resume()


@action
def progress(session: Session, _args: Args) -> None:
    """Say above the table browser's list what its text filter has not looked through."""
    session.fill("unsearched", escape(session.own_index.unsearched))
