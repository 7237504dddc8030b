"""The search box."""

from markupsafe import escape

from tableside.content.entries import CalculatorEntry, Entry
from tableside.content.search import index, search
from tableside.render.answers import FEWEST_INPUTS, Answered, answered
from tableside.render.engine import render
from tableside.render.entries import at_a_glance, kind_of
from tableside.render.tools import tools_for
from tableside.ui.actions import action
from tableside.ui.session import Args, Session

SHOWN = 12
# Each calculator that is tried imports its rules, so only the likeliest are.
TRIED = 2


@action
def find(session: Session, args: Args) -> None:
    library, games = session.library, session.games
    hits = session.search(args["query"], limit=SHOWN, packs=games)
    found = [(hit, entry, kind_of(entry), at_a_glance(entry)) for hit in hits if (entry := library.get(hit.id))]
    answers = _answers(session, args["query"], [entry for _, entry, _, _ in found])
    found.sort(key=lambda each: each[0].id not in answers)
    hidden = len(games) < len(library.packs)
    tools = tools_for(args["query"])
    # An entry that is named as typed is what Enter should open.
    named = bool(hits) and hits[0].title.casefold().startswith(args["query"].casefold())
    html = render(
        "results.html",
        found=found,
        tools=tools,
        tools_at=int(named or bool(answers)),
        answers=answers,
        rules=session.rules,
        packs=library.packs,
        query=args["query"][:60],
        hidden=hidden,
        unsearched=session.own_index.unsearched,
    )
    session.fill("results", html, fresh=True)


@action
def prepare(session: Session, args: Args) -> None:
    """Load our index before it is needed, and begin the user's.

    The page will first `take` the pieces that it kept, and then `resume`. With `without_index`, this visit
    indexes none of the user's entries.
    """
    search("dice", [index()], limit=1)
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


def _answers(session: Session, query: str, entries: list[Entry]) -> dict[str, Answered]:
    if len(query.split()) < FEWEST_INPUTS:
        return {}
    calculators = [each for each in entries if isinstance(each, CalculatorEntry)][:TRIED]
    return {each.id: found for each in calculators if (found := answered(each, query, session.rules))}
