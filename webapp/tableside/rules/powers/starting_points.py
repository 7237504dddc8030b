"""The example designs in the folder `examples`, and the design that a blank page starts from."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from tableside.rules.powers import book
from tableside.rules.powers.bodies import bodies
from tableside.rules.powers.design import Design, Purchase
from tableside.rules.powers.design_reading import read_design

_FOLDER = Path(__file__).parent / "examples"


@cache
def examples() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


def example_text(name: str) -> str:
    return (_FOLDER / f"{name}.toml").read_text(encoding="utf-8")


@cache
def example(name: str) -> Design:
    return read_design(example_text(name), name)


def free_weapons(body: str) -> tuple[Purchase, ...]:
    """As many of a body's own weapons as are free, its bite and claws first."""
    own = sorted(book.listed(body, "weapons"), key=lambda weapon: weapon not in ("bite", "claw"))
    return tuple(map(Purchase, own[: book.whole("monster-creation", "free_weapons")]))


def new_design(body: str) -> Design:
    return Design(name=f"New {bodies()[body].lower()}", body=body, weapons=free_weapons(body))


def _is_unnamed(design: Design) -> bool:
    """Whether the design still has a default name, such as "New humanoid"."""
    return design.name in (Design.name, new_design(design.body).name)
