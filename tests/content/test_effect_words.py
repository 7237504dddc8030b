import pytest

from tableside.content._effect_words import effect_in_words
from tableside.content._effects import Effect, Modifiers, Saving
from tableside.content.library import library


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (
            Effect(targets="area", damage="{L}d6", type="fire", save=Saving("spells", "half")),
            "All in the area: 1d6 fire damage per level; save against spells for half",
        ),
        (
            Effect(condition="paralysed", lasts="{L} turns", save=Saving("wands")),
            "One creature: paralysed; lasts 1 turn per level; save against wands negates",
        ),
        (Effect(damage="{H}", type="cold"), "One creature: cold damage equal to its hit points"),
        (Effect(heal="{min(L,10)}d6"), "One creature: heals (level, at most 10)d6"),
        (Effect(missiles="{1+(L-1)//5}", damage="1"), "(1 + (level − 1) ÷ 5, rounding down) missiles: 1 damage"),
        (Effect(on="always", modifiers=Modifiers(ac_bonus="1", saves="-2")), "All the time: −2 to saves, +1 to AC"),
        (Effect(cures=("blind", "poison")), "One creature: no longer blind; cures poison"),
        (Effect(targets="self", lasts="1 turns"), "Its user: is marked as affected; lasts 1 turn"),
        (Effect(says="sings {L} odnd/lion"), "One creature: sings {L} odnd/lion"),
        (Effect(spell="odnd/fire-ball", level=6), "As the spell Fire Ball, at level 6"),
        (Effect(summons="1d4 odnd/ghoul"), "Summons 1d4 × Ghoul"),
        (Effect(summons="maze/wandering-monsters"), "Summons by a roll on Wandering Monsters"),
    ],
)
def test_an_effect_in_words(effect, words):
    assert effect_in_words(effect, library()) == words


def test_with_no_library_a_title_is_made_from_its_id():
    assert effect_in_words(Effect(spell="odnd/fire-ball")) == "As the spell fire ball"
