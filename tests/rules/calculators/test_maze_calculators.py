"""Expected values are read from the chart sheet, or worked out from it by hand."""

from fractions import Fraction
from itertools import product

import pytest

from tableside.rules.calculator import calculator_named, calculators
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Choice
from tableside.rules.working import Answer
from tests.rules.calculators.counting import counted_chance


def answer(call: str) -> Answer:
    name, *pairs = call.split()
    return calculator_named(f"maze-{name}").run(dict(pair.split("=") for pair in pairs))


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ("exploration check=room-monster die=3", True),
        ("exploration check=room-monster die=4", False),
        ("exploration check=room-trapped die=2", False),
        ("exploration check=wandering-monster", Fraction(1, 6)),
        ("encounter where=wandering first=2 second=6", "1d3 Goblins"),
        ("encounter where=wandering first=1 second=4", "2 Ogres"),
        ("encounter first=3 second=5", "Medusa"),
        ("treasure-type monster=evil-wizard", "J"),
        ("treasure-type monster=evil-wizard where=wandering", "C"),
        ("treasure-type monster=troll where=wandering", "J"),
        ("negotiation monster=orc roll=8", "Agreement"),
        ("negotiation monster=ogre roll=7", "Failure"),
        ("negotiation monster=ogre roll=11", "Cow"),
        ("negotiation monster=mummy", 0),
        ("negotiation monster=werewolf oratory=yes medallion=yes roll=12", "Cow"),
        ("wounds weapon=sword skill=4 bonus=3 die=6", 3),
        ("wounds weapon=throwing-dagger die=5", 0),
        ("wounds weapon=axe bonus=-2 die=1", 0),
        ("wounds monster=vampire die=6", 4),
        ("wounds monster=goblin weapon=bow die=5", 1),
        ("wounds monster=evil-hero", Fraction(13, 12)),
        ("treasure type=J gems=3 items=3", "1d6×20 bezants; 1d3 magic items"),
        ("treasure type=D bezants=2 gems=2", "No treasure"),
        ("treasure type=C", "3d6 bezants; 1 magic item (1 in 6)"),
        ("gem roll=9", 50),
        ("gem", Fraction(1301, 36)),
        ("casting spell=lightning wound-points=3", True),
        ("casting spell=lightning wound-points=2", False),
        ("casting spell=lightning in-combat=no", False),
        ("casting spell=heal in-combat=no", True),
        ("experience wound-points=7 survivors=4", 10),
    ],
)
def test_value(call: str, value: object) -> None:
    assert answer(call).value == value


def test_an_ogre_gives_the_chance_of_each_result() -> None:
    found = answer("negotiation monster=ogre")
    assert dict(found.facts) == {"Failure": "58% (7/12)", "Agreement": "33% (1/3)", "Cow": "8% (1/12)"}
    assert found.rolls[0].chance == Fraction(5, 12)


def test_a_room_holds_25_18_monsters_on_average() -> None:
    assert "25/18" in dict(answer("encounter").facts).values()


def test_type_j_is_worth_70_coins_and_7_6_of_a_gem() -> None:
    assert dict(answer("treasure type=J").facts)["Worth with the gems sold, on average"] == "112.2 bezants"


def test_a_spell_passes_an_evil_wizard_only_on_a_6() -> None:
    assert answer("casting target=evil-wizard").rolls[0].chance == Fraction(1, 6)


@pytest.mark.parametrize(
    ("call", "sixths"),
    [
        ("exploration check=room-trapped", [1]),
        ("exploration check=wandering-monster", [1]),
        ("exploration check=room-monster", [3]),
        ("exploration check=treasure-type-i-or-j-trapped", [3]),
        *((f"wounds weapon={weapon}", [3]) for weapon in ("sword", "hammer", "axe")),
        *((f"wounds weapon={weapon}", [2]) for weapon in ("dagger", "bow")),
        *((f"wounds weapon={weapon}", [1]) for weapon in ("throwing-dagger", "monsters")),
        ("treasure type=A", []),
        ("treasure type=B", []),
        ("treasure type=C", [1]),
        ("treasure type=D", [1, 1]),
        ("treasure type=E", [2, 2, 2]),
        ("treasure type=F", [3, 1]),
        ("treasure type=G", [3, 2]),
        ("treasure type=H", [1, 1]),
        ("treasure type=I", [2, 2]),
        ("treasure type=J", [2, 3]),
    ],
)
def test_the_checks_on_one_die_have_their_charts_chances(call: str, sixths: list[int]) -> None:
    """Charts 5.3, 8.7 and 9.81. Treasure that is certain needs no check."""
    assert [roll.chance * 6 for roll in answer(call).rolls if roll.chance is not None] == sixths


def test_a_die_for_an_evil_hero_needs_his_skill() -> None:
    with pytest.raises(RuleError, match="give it as the weapon skill"):
        answer("wounds monster=evil-hero die=3")


@pytest.mark.parametrize("name", [name for name in calculators() if name.startswith("maze-")])
def test_every_combination_of_choices_answers_with_its_working(name: str) -> None:
    calculator = calculator_named(name)
    choices = {each.key: each.field.labels() for each in calculator.parameters if isinstance(each.field, Choice)}
    for values in product(*choices.values()):
        found = calculator.run(dict(zip(choices, values, strict=True)))
        assert found.text and found.working
        assert [roll.chance for roll in found.rolls] == [counted_chance(roll.dice) for roll in found.rolls]
