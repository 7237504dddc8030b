"""The kinds of field that a calculator's parameters are annotated with. Each reads typed text or a Python value."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

from tableside.content import markup
from tableside.rules.in_force import RuleError
from tableside.rules.words import capital

MAX_TEXT = 200
Options = Sequence[str] | Mapping[str, str]


@dataclass(frozen=True)
class Number:
    """A whole number."""

    kind: ClassVar[str] = "number"
    label: str
    low: int
    high: int

    def read(self, value: object) -> int:
        number = markup.as_number(str(value))
        if number is None or number.denominator != 1 or not self.low <= number <= self.high:
            raise _refused(self.label, f"a whole number from {self.low:,} to {self.high:,}", value)
        return number.numerator

    def read_optional(self, text: str) -> int | None:
        """Read the number, or return None if the field was left empty."""
        return self.read(text) if text.strip() else None


@dataclass(frozen=True)
class Ratio:
    """An exact fraction, typed as `3/2`, `1 1/2` or `1.5`."""

    kind: ClassVar[str] = "text"
    label: str
    low: int
    high: int

    def read(self, value: object) -> Fraction:
        text = re.sub("[¼½¾]", lambda sign: " " + {"¼": "1/4", "½": "1/2", "¾": "3/4"}[sign[0]], str(value)).strip()
        mixed = re.fullmatch(r"\+?(\d{1,9}) +(\d{1,9}/[1-9]\d{0,8})", text)
        number = int(mixed[1]) + Fraction(mixed[2]) if mixed else markup.as_number(text)
        # A longer denominator could not be read back from the fraction that is saved.
        if number is None or not self.low <= number <= self.high or number.denominator >= 10**9:
            raise _refused(self.label, f"a number or a fraction such as 3/2, from {self.low:,} to {self.high:,}", value)
        return number


@dataclass(frozen=True)
class Choice:
    """One of some values, given as a list, a mapping to their labels, or a function that reads either from the packs.

    Case, spaces and hyphens do not matter, and a label or one of `aliases` stands for its value.
    """

    kind: ClassVar[str] = "choice"
    label: str
    options: Options | Callable[[], Options]
    aliases: Mapping[str, str] = field(default_factory=dict)

    def labels(self) -> dict[str, str]:
        options = self.options() if callable(self.options) else self.options
        if isinstance(options, Mapping):
            return dict(options)
        return {option: capital(option) for option in options}

    def read(self, value: object) -> str:
        labels = self.labels()
        if str(value) in labels:
            return str(value)
        for name, option in (
            *((key, key) for key in labels),
            *((v, k) for k, v in labels.items()),
            *self.aliases.items(),
        ):
            if _squeezed(name) == _squeezed(str(value)):
                return option
        raise _refused(self.label, f"one of {', '.join(labels)}", value)


@dataclass(frozen=True)
class Flag:
    """Yes or no."""

    kind: ClassVar[str] = "flag"
    label: str

    def read(self, value: object) -> bool:
        word = str(value).strip().lower()
        if word not in ("true", "yes", "y", "on", "1", "false", "no", "n", "off", "0", ""):
            raise _refused(self.label, "yes or no", value)
        return word in ("true", "yes", "y", "on", "1")


@dataclass(frozen=True)
class Text:
    """Short text that the calculator reads itself, such as hit dice. `hint` shows an example."""

    kind: ClassVar[str] = "text"
    label: str
    hint: str = ""

    def read(self, value: object) -> str:
        if len(str(value)) > MAX_TEXT:
            raise _refused(self.label, f"at most {MAX_TEXT} characters", value)
        return str(value).strip()


Input = Number | Ratio | Choice | Flag | Text


def _squeezed(name: str) -> str:
    return re.sub(r"(?<=\w)[\s_.-]+", "", markup.fold(name))


def _refused(label: str, allowed: str, value: object) -> RuleError:
    if value == "":
        return RuleError(f"{label} must be {allowed}. Fill it in.")
    return RuleError(f"{label} must be {allowed}, not {str(value)[:40]!r}.")
