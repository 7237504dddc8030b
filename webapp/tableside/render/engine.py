"""Renders the Jinja templates. The site ships them compiled to Python; elsewhere they are read from `templates/`."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, ModuleLoader, StrictUndefined
from markupsafe import Markup

from tableside.content import markup
from tableside.content._edition import OWN_PACKS, edition
from tableside.content._own import OWN
from tableside.content.describing import _attack
from tableside.dice.roll import minus
from tableside.render import text
from tableside.render.addresses import address
from tableside.rules._table_shapes import can_be_replaced
from tableside.rules.words import counted

TEMPLATES = Path(__file__).with_name("templates")
COMPILED = Path(__file__).with_name("compiled")
# The buttons of the roll bar, and of a shared roller until its owner chooses others.
QUICK_DICE = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d%")
# The pages that list the entries of one kind.
BROWSERS = ("tables", "spells", "monsters", "items")


@cache
def environment() -> Environment:
    """The one Jinja environment, with the filters and globals that every template may use."""
    is_compiled = COMPILED.is_dir()
    made = Environment(
        loader=ModuleLoader(COMPILED) if is_compiled else FileSystemLoader(TEMPLATES),
        # Given by name, so that the browser never imports it, or Jinja's parser with it.
        extensions=[] if is_compiled else ["tableside.render._layout.Layout"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters.update(
        inline=text.inline,
        plain=markup.plain,
        blocks=markup.blocks,
        attack=_attack,
        counted=counted,
        how_often=text.how_often,
        noun=text.noun,
        percent=text.percent,
        signed=markup.signed,
        minus=minus,
    )
    made.globals.update(
        address=address,
        can_be_replaced=can_be_replaced,
        edition=edition,
        OWN=OWN,
        OWN_PACKS=OWN_PACKS,
        sign=text.sign,
        signs_on=text.signs_on,
        scale_label=text.scale_label,
        SIGNS=text.SIGNS,
        QUICK_DICE=QUICK_DICE,
        BROWSERS=BROWSERS,
    )
    return made


def render(template: str, /, **context: object) -> Markup:
    """The HTML of a template, named by its path in `templates/`, with these variables."""
    return Markup(environment().get_template(template).render(context))
