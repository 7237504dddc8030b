"""Markup and figures as HTML. Text only ever enters through `Markup.format`, which escapes it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup, escape

from tableside.content import markup
from tableside.content.entries import Entry, Provenance, Spell
from tableside.content.scaling import Scaled
from tableside.content.tables import _gate_of
from tableside.render.addresses import address

SIGNS = {Provenance.CORRECTED: "†", Provenance.SUPPLIED: "‡", Provenance.RULING: "§", Provenance.MISSING: "?"}

# The outer element is a finger's width, and the inner one is what is seen.
_LINK = Markup('<a class="inline" href="{}"><span>{}</span></a>')
_DICE = Markup(
    '<button type="button" class="inline dice" data-act="dice.roll" data-dice="{0}" data-label="{1}"{2}>'
    "<span>{0}</span></button>"
)
_SIGN = Markup('<a class="inline sign" href="{0}#note-{1}" data-note="{1}" aria-label="Note: {2}"><span>{3}</span></a>')
_FOR_ENTRY = Markup(' data-entry="{}"')
_STRONG = Markup("<strong>{}</strong>")
_MAY_BE_DICE = re.compile(r"[dD][\d%F]")
# How far past dice their unit is looked for.
_UNIT_CHARACTERS, _UNIT_TOKENS = 80, 4
_ENDS_A_UNIT = (
    "a|after|against|an|and|are|as|at|be|before|but|by|can|each|every|for|from|has|have|if|in|instead|into|is|it|may|"
    "must|on|once|or|over|per|plus|that|the|then|to|unless|until|when|where|which|while|who|will|with|within"
)
# What dice count: "giant rats" in "2d6 giant rats and a chest", or "feet" in "1d6 feet a round".
_UNIT = re.compile(rf"(?: (?!(?:{_ENDS_A_UNIT})(?![\w-]))[^\W\d_]+(?:[-’'][^\W\d_]+)*\b){{1,3}}(?<! of)")


def inline(text: str, entry: Entry | None = None, *, dice: bool = True, about: str = "") -> Markup:
    """Render one run of markup as HTML. Signs need the `entry` that holds their marks, and are left out without it.

    Its dice are logged under the entry's title, what the text is `about`, and the words that follow them.
    """
    pieces, tokens = [], list(markup.tokens(text))
    for at, token in enumerate(tokens):
        if token.kind == "link":
            pieces.append(_LINK.format(address(token.target), token.text))
        elif token.kind == "strong":
            pieces.append(_STRONG.format(inline(token.text, entry, dice=dice, about=about)))
        elif token.kind == "sign":
            pieces.append(sign(entry, token.target) if entry else Markup())
        elif dice:
            pieces.append(_with_dice(token.text, entry, about, tokens[at + 1 : at + 1 + _UNIT_TOKENS]))
        else:
            pieces.append(escape(token.text))
    return Markup().join(pieces)


def _with_dice(text: str, entry: Entry | None, about: str = "", following: Sequence[markup.Token] = ()) -> Markup:
    if not _MAY_BE_DICE.search(text):
        return escape(text)
    from tableside.dice.phrases import find_phrases

    pieces, at, beyond = [], 0, "".join(token.text[:_UNIT_CHARACTERS] for token in following)
    for start, end in find_phrases(text):
        dice, unit = text[start:end], _UNIT.match(text[end : end + _UNIT_CHARACTERS] + beyond)
        what = ", ".join(filter(None, (about, dice + unit[0] if unit else "")))
        label = ": ".join(filter(None, (entry.title if entry else "", what)))
        pieces += [text[at:start], _DICE.format(dice, label, _FOR_ENTRY.format(entry.id) if entry else "")]
        at = end
    return Markup().join([*pieces, text[at:]])


def scale_label(spell: Spell, scaled: Scaled) -> str:
    """What the roll of a spell's figure is logged as: `Haste: Duration, 1d6+5 turns`."""
    text = markup.plain(scaled.text)
    # Where the text does not show the dice, the spell's figure that holds them says what they are for.
    purpose = next((name for name, figure in spell.figures.items() if figure == scaled.roll and figure not in text), "")
    return f"{spell.title}: {purpose.capitalize() or scaled.label}, {text}"


def sign(entry: Entry, key: str) -> Markup:
    """The small sign of a mark, which opens its note."""
    mark = next((mark for mark in entry.marks if mark.key == key), None)
    page = address(entry.id).partition("#")[0]
    return _SIGN.format(page, key, mark.kind, SIGNS[mark.kind]) if mark else Markup()


def signs_on(entry: Entry, field: str) -> Markup:
    """The signs of the marks that are placed on a field or a fact."""
    return Markup().join(sign(entry, mark.key) for mark in entry.marks if field in mark.on)


def percent(chance: Fraction | float) -> str:
    """A chance to one decimal. Only what is certain reads 0% or 100%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def how_often(times: str) -> str:
    """Write a follow-up's `times` to go after its table's title: nothing, ` × 2`, or `, 50%`."""
    gate, times = _gate_of(times)
    return f" × {times}" * (times != "1") + (f", {gate}" if gate else "")


def noun(entry: Entry) -> str:
    """Return the word for an entry's kind. A user's own `rule` is called a note."""
    return "note" if entry.kind == "rule" and entry._is_own else entry.kind
