from dataclasses import replace

import pytest

from tableside.content.library import library
from tableside.content.reading import read_entry
from tableside.dice import Roller, scripted
from tableside.rules.delve import encounters, turns
from tableside.rules.delve.trip import Trip
from tableside.rules.fight import corrections
from tableside.rules.fight.combatant import Side
from tableside.rules.fight.party import with_party
from tableside.rules.fight.referee import Referee
from tableside.rules.fight.state import Fight
from tableside.rules.in_force import DEFAULT_RULES
from tableside.rules.odnd.classes import Abilities, CharacterClass, Race
from tableside.rules.party.character import ClassLevel, Gear
from tableside.rules.party.figures import quick_character


class Game:
    """A delve in which every die must have been scripted, unless `dice` is None. Characters are c1, c2 and so on."""

    def __init__(self):
        self.rules, self.entries, self.seeded = DEFAULT_RULES, library(), Roller(1)
        self.trip, self.said = Trip(Referee().scene(Fight())), ""

    def hero(self, name="Brom", *, race="human", as_=None, level=1, scores=None, sheet=None, **gear):
        character = replace(
            quick_character(name, 5, 20),
            race=Race(race),
            classes=(ClassLevel(CharacterClass(as_), level),) if as_ else (),
            abilities=Abilities(**scores) if scores else None,
            gear=Gear(**gear),
            **(sheet or {}),
        )
        self._keep(self.trip, with_party(self.fight, self.fight.party.adding(character)))

    def table(self, *rows):
        """One of the referee's own, with a row for each face of its die."""
        rows = [{"roll": str(face), "text": text} for face, text in enumerate(rows, 1)]
        keys = {"title": "Own", "dice": f"1d{len(rows)}", "rows": rows}
        self.entries = library().extended([read_entry("my/own", keys)])
        return "my/own"

    def do(self, action, *args, dice=(), **kwargs):
        roller, trip = self.seeded if dice is None else scripted(*dice), replace(self.trip, rooms=dict(self.trip.rooms))

        def on_scene(scene):
            trip.scene = scene
            action(trip, *args, **kwargs)

        outcome = Referee(roller, self.rules, self.entries).play(self.fight, on_scene)
        assert dice is None or not roller.remaining, "dice were left over"
        self._keep(trip, outcome.fight)
        texts = (text for line in outcome.lines for text in (line.text, *line.working))
        self.said = " | ".join((*texts, *(text for _, text in outcome.events)))

    def act(self, action, *args, dice=(), **kwargs):
        """As `do`, for an action of the fight."""
        self.do(lambda trip: action(trip.scene, *args, **kwargs), dice=dice)

    def _keep(self, trip, fight):
        self.trip = replace(trip, scene=Referee(scripted(), self.rules, self.entries).scene(fight))

    def walk(self, number=1, action=turns.next_turn):
        """Turns in which no wanderers come."""
        for _ in range(number):
            self.do(action, dice=[6] * (self.delve.since_check >= 1))

    def meet(self, line, *, surprised=(), distance=70, outdoors=False):
        self.do(encounters.meet, outdoors=outdoors, dice=None)
        typed = {"monsters": line, "distance": str(distance)}
        for part, text in (typed | {side: "yes" if side in surprised else "no" for side in ("party", "foes")}).items():
            self.do(encounters.enter, encounters.Part(part), text)

    def attack(self, line, **how):
        self.meet(line, **how)
        self.do(encounters.fight, dice=None)

    def slay(self, *who):
        self.act(corrections.damage, "999", *(who or (each.id for each in self.foes if not each.dead)))

    def sheet(self, who="c1"):
        return self.fight.party.character(who)

    def states(self, who="c1"):
        return {each.value for each in self.trip.scene[who].states}

    fight = property(lambda self: self.trip.scene.fight)
    foes = property(lambda self: self.fight.side(Side.FOES))
    delve = property(lambda self: self.trip.delve)
    met = property(lambda self: self.trip.delve.encounter)
    loot = property(lambda self: self.trip.pile.loot)


@pytest.fixture
def game():
    return Game()
