"""The settings page: the rules in force, the games, the theme and the campaigns."""

from dataclasses import replace
from typing import get_args

from tableside.campaign import _bin, campaigns
from tableside.campaign._versions import versions
from tableside.campaign.preferences import PREFERENCES, Theme
from tableside.campaign.settings import save_rules
from tableside.campaign.store import CURRENT
from tableside.render.engine import render
from tableside.rules.in_force import RulesInForce
from tableside.ui.actions import action
from tableside.ui.actions.visit import redraw
from tableside.ui.session import Args, Session


@action
def show(session: Session, _args: Args) -> None:
    store = session.store
    _bin._empty_old(store, campaigns._DELETED)
    html = render(
        "settings/choices.html",
        library=session.library,
        rules=session.rules,
        own_versions=render("versions/settings.html", versions=versions(store, session.library)),
        preferences=store.get(PREFERENCES),
        campaigns=campaigns.campaigns(store),
        current=store.get(CURRENT),
        binned=_bin._listed(store, campaigns._DELETED),
    )
    session.fill("choices", html)


@action
def house_rules(session: Session, _args: Args) -> None:
    session.offer_undo("The house rules are in force.")
    save_rules(session.store, session.rules.with_house_rules())
    redraw(session)


@action
def default_rules(session: Session, _args: Args) -> None:
    session.offer_undo("Every rule is back at its default.")
    save_rules(session.store, RulesInForce(figures=session.rules.figures))
    redraw(session)


@action
def theme(session: Session, args: Args) -> None:
    chosen = next(each for each in get_args(Theme) if each == args["theme"])
    session.store.put(PREFERENCES, replace(session.store.get(PREFERENCES), theme=chosen))
    redraw(session)


@action
def game(session: Session, args: Args) -> None:
    """Show or hide the game `pack`."""
    now = session.store.get(PREFERENCES)
    hidden = now.hidden - {args["pack"]} if args["value"] == "on" else now.hidden | {args["pack"]}
    session.store.put(PREFERENCES, replace(now, hidden=hidden))
    redraw(session)


@action
def start_campaign(session: Session, args: Args) -> None:
    campaigns.start_campaign(session.store, args["name"])
    redraw(session)


@action
def rename_campaign(session: Session, args: Args) -> None:
    campaigns.rename_campaign(session.store, args["campaign"], args["value"])
    redraw(session)


@action
def switch_campaign(session: Session, args: Args) -> None:
    campaigns.switch_to(session.store, args["campaign"])
    redraw(session)


@action
def delete_campaign(session: Session, args: Args) -> None:
    store, campaign = session.store, args["campaign"]
    if name := campaigns.campaigns(store).get(campaign):
        was_playing = "playing" if store.get(CURRENT) == campaign else ""
        campaigns.delete_campaign(store, campaign)
        item = store.items(campaigns._DELETED)[-1]
        session.toast(
            f"{name} is deleted.", button="Undo", act="settings.bring_back_campaign", item=item, was=was_playing
        )
    redraw(session)


@action
def bring_back_campaign(session: Session, args: Args) -> None:
    campaign = campaigns._bring_back(session.store, args["item"])
    if args.get("was") == "playing":
        campaigns.switch_to(session.store, campaign)
    redraw(session)


@action
def forget_campaign(session: Session, args: Args) -> None:
    session.offer_undo(f"{_bin._take(session.store, campaigns._DELETED, args['item']).name} is gone for good.")
    redraw(session)
