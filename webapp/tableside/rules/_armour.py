"""Converting armour class to and from the scale that a group plays with. Stored and computed figures descend."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from tableside.content import markup
from tableside.content._armour import turned
from tableside.dice.roll import minus
from tableside.rules.in_force import RulesInForce
from tableside.rules.inputs import Number

_T = TypeVar("_T", bound=str)
_FIGURE = r"[-−]?\d{1,3}"
# `AC 7`, but not `AC 7 [12]` or `armour class 1 better`. In HTML the label may have an element of its own, and what is
# inside a tag is passed over.
_NAMED = re.compile(
    r"<[a-z][^<>]*>"
    r"|(?<![\w/-])(?P<label>(?:ac|armou?r class)(?:[ :=]|</?(?:mark|dt|dd|i)>){0,4})"
    rf"(?P<figure>{_FIGURE})(?!\w|[./]\d| ?\[[-−]?\d| better| worse)",
    re.IGNORECASE,
)
_CORRECTED = re.compile(rf"(?<=armour class corrected from )({_FIGURE}|none) to ({_FIGURE})")
# Wrestling adds the descending figure to a roll.
_ADDED = re.compile(r"armour class(?= [+−]?\d+: [+−]?\d)")


def ascends(rules: RulesInForce) -> bool:
    """Whether armour class is shown and typed ascending."""
    # Not `rules.on`, which loads the packs: the log asks this before the first roll.
    return rules._chosen("ascending-ac") == "on"


def scale_of(rules: RulesInForce) -> Scale:
    return Scale(ascends(rules))


def rewritten(text: _T, write: Callable[[str, int], str]) -> _T:
    """Return the text or HTML with each labelled armour class, such as the 7 of `AC 7`, replaced.

    `write` is given the figure as it is written and as a number, and returns the replacement.
    """

    def one(found: re.Match[str]) -> str:
        figure = found["figure"]
        return found["label"] + write(figure, int(figure.replace("−", "-"))) if figure else found[0]

    return type(text)(_NAMED.sub(one, str(text)))


class Scale(NamedTuple):
    """Converts armour class between the stored, descending scale and the one that the group uses.

    Unless it `ascends`, nothing is changed. `figure`, `entered` and `text` convert in either direction, so they also
    turn an ascending figure into a descending one.
    """

    ascends: bool = False

    def figure(self, armour_class: int | None) -> int | None:
        return turned(armour_class) if self.ascends and armour_class is not None else armour_class

    def entered(self, text: str) -> str:
        """Convert the armour class typed in a field. Anything but a whole number is left for the field to refuse."""
        number = markup.as_number(text) if self.ascends else None
        return text if number is None or number.denominator != 1 else str(turned(number.numerator))

    def label(self, label: str) -> str:
        return f"{label} (ascending)" if self.ascends else label

    def field(self, field: Number) -> Number:
        """Return a descending field with its label and range converted to this scale."""
        return Number(self.label(field.label), turned(field.high), turned(field.low)) if self.ascends else field

    def read(self, field: Number, typed: object) -> int:
        """The descending figure for what was typed. A refusal gives the range on this scale."""
        figure = self.field(field).read(typed)
        return turned(figure) if self.ascends else figure

    def stored(self, field: Number, typed: str) -> str:
        """Return what was typed as the text of a descending figure. An empty field stays empty."""
        return str(self.read(field, typed)) if self.ascends and typed.strip() else typed

    def line(self, field: Number, typed: str) -> str:
        """Convert each labelled armour class on a typed line, such as `3 orcs ac 13`, to the descending scale."""
        return rewritten(typed, lambda figure, _: self.stored(field, figure)) if self.ascends else typed

    def text(self, text: _T) -> _T:
        """Convert each armour class that our own sentences or HTML name.

        A user's words may be on either scale, so they are never converted.
        """
        if not self.ascends:
            return text
        plain = _CORRECTED.sub(lambda found: " to ".join(minus(self.entered(each)) for each in found.groups()), text)
        parts = _ADDED.split(plain)
        shown = (rewritten(part, lambda _, figure: minus(turned(figure))) for part in parts)
        return type(text)("descending armour class".join(shown))

    def both(self, text: str) -> str:
        """If this scale ascends, give both figures, as in `AC 7 [12]`.

        This is for a sentence of ours that is stored among a user's own words, which are never converted.
        """
        return rewritten(text, lambda written, figure: f"{written} [{minus(turned(figure))}]") if self.ascends else text
