"""The card on which a spell, an item or a power is aimed, from the fight, a sheet or a spell's page.

All that the card knows is in its own fields, and nothing is spent until it is confirmed.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tableside.campaign import fight as saved
from tableside.campaign.rolls import LogLine, LogStep
from tableside.content import markup
from tableside.dice import Roller
from tableside.errors import TablesideError
from tableside.render.casting import card_html, casters_html
from tableside.rules.fight import _plans, _proposing, _using, magic
from tableside.rules.fight._plans import Intent, Source
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Line
from tableside.rules.inputs import Number
from tableside.ui.actions import action, refusal
from tableside.ui.caster_level import CASTER_LEVEL
from tableside.ui.session import Args, Session

_TARGET, _DIE = "target ", "die "
_ROLL = Number("A roll", -999_999, 999_999)
_SHOWN_LINES = 3


def _scene(session: Session) -> Scene:
    """Return the present fight as a scene with dice of its own, so that drawing the card uses none of the session's."""
    return session.referee(Roller(0)).scene(saved.current_fight(session.store))


def _intent(args: Args) -> Intent:
    level = CASTER_LEVEL.read_optional(args.get("level", ""))
    return Intent(args["who"], Source(args["source"]), args["what"], args.get("use", ""), level)


def _chosen(args: Args) -> list[str]:
    return [key.removeprefix(_TARGET) for key, value in args.items() if key.startswith(_TARGET) and value == "on"]


class _Card:
    """The card for one intent. Drawing it tries the power out on `scene`, which changes that, so draw it only once."""

    def __init__(self, session: Session, intent: Intent) -> None:
        self._session, self._intent, self.scene = session, intent, _scene(session)
        self.plan = _plans.plan_of(self.scene, intent)
        self._user = self.scene[intent.who]

    @property
    def is_needed(self) -> bool:
        """Whether there is anything to choose. An item always has a card, so that one tap never uses it up."""
        choices = _proposing.has_choices(self.scene, self._user, self.plan.power, other_uses=len(self.plan.uses) > 1)
        return choices or self._intent.source is Source.ITEM

    def draw(self, args: Args, chosen: Sequence[str] | None = None, refused: str = "") -> None:
        """Show the card in a dialog. If `chosen` is None, the likeliest targets are ticked."""
        chosen = _proposing.proposed(self.scene, self._user, self.plan.power) if chosen is None else chosen
        html = card_html(self.scene, self._intent, self.plan, dict.fromkeys(chosen), args, refused)
        self._session.dialog(f"{self._user.name}: {self.plan.title}", html)


@action
def show(session: Session, args: Args) -> None:
    """Open the card, or where there is nothing to choose, go ahead at once."""
    intent, aloud = _intent(args), {"aloud": ""} if "aloud" in args else {}
    if (card := _Card(session, intent)).is_needed:
        card.draw(aloud)
    else:
        session.dialog()
        refusal.attempt(session, partial(_perform, session, intent), aloud)


def opens_for_sheet(session: Session, who: str, source: Source, spell: str) -> bool:
    """Open the card for a spell that is tapped away from the fight's page, if it needs one. Return whether it does."""
    card = _Card(session, Intent(who, source, spell))
    if has_one := card.is_needed:
        card.draw({"aloud": ""})
    return has_one


def show_typed(session: Session, who: str, spell: str, *, override: bool) -> None:
    """Do as `show` does, for a spell whose name was typed. If no spell has that name, the casting is only logged."""
    scene = _scene(session)
    if entry := magic._spell_named(scene, scene[who], spell.strip()):
        show(session, {"who": who, "source": Source.SPELL, "what": entry.id})
    else:
        saved.play(session.store, session.referee(), magic.cast, who, spell, targets=(), override=override)


@action
def choose_caster(session: Session, args: Args) -> None:
    spell = session.library.spell(args["entry"])
    session.dialog(spell.title, casters_html(_scene(session), spell))


@action
def choose_use(session: Session, args: Args) -> None:
    kept = {key: args[key] for key in ("level", "aloud") if key in args}
    _Card(session, replace(_intent(args), use=args["choice"])).draw(kept)


@action
def choose_target(session: Session, args: Args) -> None:
    """Redraw the card after a target is ticked or unticked. If only one is allowed, the new one replaces the old."""
    card, chosen = _Card(session, _intent(args)), _chosen(args)
    alone = _proposing.most_targets(card.plan.power) == 1
    card.draw(args, [args["target"]] if alone and args["target"] in chosen else chosen)


@action
def choose_side(session: Session, args: Args) -> None:
    card = _Card(session, _intent(args))
    side = {each.id: each for each in card.scene if each.side == args["side"]}
    added = [who for who, each in side.items() if "all" in args and not each.dead]
    card.draw(args, [*(each for each in _chosen(args) if each not in side), *added])


@action
def redraw(session: Session, args: Args) -> None:
    _Card(session, _intent(args)).draw(args, _chosen(args))


@action
def confirm(session: Session, args: Args) -> None:
    """Use the power as the card's fields say.

    The page closes the card while this runs, which saves time, so a refusal opens it again as it was.
    """
    intent = _intent({**args, "level": ""})
    try:
        intent = _intent(args)
        _perform(session, intent, args)
    except TablesideError as error:
        _Card(session, intent).draw(args, _chosen(args), str(error))


def _perform(session: Session, intent: Intent, args: Args) -> None:
    typed = {key: text for key, text in args.items() if key.startswith(_DIE) and text.strip()}
    rolls = {key.removeprefix(_DIE): _ROLL.read(text) for key, text in typed.items()}
    referee, override = session.referee(), "override" in args
    outcome = saved.play(session.store, referee, _using.perform, intent, _chosen(args), rolls, override=override)
    session.dialog()
    if "aloud" in args:
        session.log(_logged(outcome.lines))


def _logged(lines: Sequence[Line]) -> LogLine:
    """Turn lines of the fight's log into one line for the log of rolls. Other pages do not show the fight's log."""
    told = markup.escape(" ".join(each.text for each in lines[:_SHOWN_LINES]))
    steps = [*(text for each in lines[:_SHOWN_LINES] for text in each.working), *(e.text for e in lines[_SHOWN_LINES:])]
    return LogLine(told, "", lines[0].rule, (), tuple(LogStep(markup.escape(each)) for each in steps))
