"""Every table that can be replaced: a copy changes nothing, and a changed one is refused or is read without a fault."""

import ast
import random
import re
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from tableside import rules
from tableside.campaign import _versions, own_changes
from tableside.campaign._versions import Versions
from tableside.campaign.own_entries import save_entry
from tableside.content import texts
from tableside.content._in_play import playing, source
from tableside.content.draw import draw
from tableside.content.entries import ContentError
from tableside.content.library import Library, library
from tableside.content.tables import Cell, Table
from tableside.dice import Roller, parse
from tableside.errors import TablesideError
from tableside.rules._table_fitting import misfit
from tableside.rules._table_shapes import FIXED, SHAPES, can_be_replaced
from tableside.rules.calculator import calculators
from tableside.rules.delve import _typed_loot, encounters, hiring, marching, stocking, town, travel
from tableside.rules.delve.trip import Trip
from tableside.rules.fight import _summoning, attacks, awards, muster
from tableside.rules.fight.party import with_party
from tableside.rules.fight.referee import Referee
from tableside.rules.fight.state import Fight
from tableside.rules.in_force import DEFAULT_RULES
from tableside.rules.inputs import Choice, Flag, Number
from tableside.rules.odnd.classes import Abilities, CharacterClass, Race
from tableside.rules.party import _load, checks, equipment
from tableside.rules.party.character import Character, ClassLevel, Gear, Party
from tableside.rules.working import Answer
from tableside.ui.session import Session

REPLACEABLE = [table for table in library().all(Table) if can_be_replaced(table)]
ALL_ON = DEFAULT_RULES.with_house_rules().choosing("weapon-vs-ac", "on").choosing("ability-modifiers", "on")
SOURCES = {path: path.read_text("utf-8") for path in Path(rules.__file__).parent.rglob("*.py")}
TYPED = ("", "—", "0", "1", "-1", "7", "30", "1.5", "999999", "lots", "t", "1-3", "2-3", "d0", "3d4", "1/0", "0 gp")


@contextmanager
def campaign():
    session = Session()
    with playing(Versions(session.store, lambda: session.library)):
        yield session.store


def use_copy(store, book):
    made = own_changes.copy(store, book)
    _versions.choose(store, book, made)
    return made


def hero(class_, level, score):
    held, scores = (ClassLevel(class_, level),), Abilities(*[score] * 6)
    who = Character("c1", "Brom", 20, 20, Race.HUMAN, classes=held, abilities=scores, gear=Gear(gold=500))
    return equipment.buy_kit(who).value


def sheet(class_, level, score):
    who = hero(class_, level, score)
    return [each.shown for each in checks.checks_of(who, ALL_ON).values()], _load.weight_named("Potion")


def evening(seed):
    """Play a little of everything, and return the numbers that it leaves."""
    party = Party((hero(list(CharacterClass)[seed % 4], 1 + seed, 3 + 3 * seed),))
    trip = Trip(Referee(Roller(seed), ALL_ON).scene(with_party(Fight(), party)))
    rooms = [stocking.roll_room(trip.scene, 1 + seed).kind for _ in range(6)]
    loot = _typed_loot.read_loot("5 gems, 2 jewellery, 30 sp", trip.scene.dice)
    encounters.meet(trip)
    reaction = encounters.reaction_of(trip.delve.encounter)
    hiring.hire(trip, "c1", "Pip")
    muster.add(trip.scene, "1 ogre")
    for each in list(trip.scene):
        with suppress(rules.in_force.RuleError):
            attacks.attack(trip.scene, each.id)
    pace, miles = marching.march(trip).pace, travel.day_ahead(trip).value
    wounds = [each.wounds for each in trip.scene]
    return rooms, loot, reaction, pace, miles, wounds, town.for_sale(), awards.monsters_worth(trip.scene).value


def summons(table_id, face):
    """What the highest or the lowest roll on a summoning table brings."""
    scene = Referee().scene(with_party(Fight(), Party((hero(CharacterClass.MAGIC_USER, 9, 12),))))
    casting = SimpleNamespace(scene=scene, user="c1", roll=lambda _key, _label, dice: getattr(parse(dice), face))
    return [wanted for wanted, _ in _summoning._drawn(casting, library().table(table_id))]


def some_values(calculator, chance):
    values = {}
    for each in calculator.parameters:
        match each.field:
            case Number(low=low, high=high):
                values[each.key] = chance.randint(low, min(high, low + 20))
            case Choice():
                values[each.key] = chance.choice(list(each.field.labels()))
            case Flag():
                values[each.key] = chance.random() < 0.5
    return values


def outcome(probe):
    """What a probe gives, without its working. A refusal of its inputs is an outcome, and a misread table is not."""
    try:
        found = probe()
    except ContentError:
        raise
    except TablesideError:
        return "refused"
    if isinstance(found, Answer):
        return found.value, found.rolls, repr((found.text, found.facts)).replace(", your version", "")
    return found


@cache
def probes():
    """By table id: uses of the rules that read it, each with its outcome by the book."""
    chance, found = random.Random(1), defaultdict(list)
    every = [partial(evening, seed) for seed in range(6)]
    every += [partial(sheet, class_, n, 2 + n) for class_ in CharacterClass for n in (1, 4, 9, 13, 16)]
    every += [partial(summons, each, face) for each in SHAPES if "summon" in each for face in ("minimum", "maximum")]
    for each in calculators().values():
        if not library().packs[each.entry.pack].apart:
            every += [partial(each.run, {}), *(partial(each.run, some_values(each, chance), ALL_ON) for _ in range(12))]
    by_the_book = [outcome(probe) for probe in every]
    with campaign() as store, pytest.MonkeyPatch.context() as patch:
        use_copy(store, library().table("odnd/tricks"))
        read, get = set(), Library.get
        patch.setattr(Library, "get", lambda self, entry_id: read.add(entry_id) or get(self, entry_id))
        for probe, expected in zip(every, by_the_book, strict=True):
            read.clear()
            source.get().current.caches.clear()
            outcome(probe)
            for entry_id in read:
                found[entry_id].append((probe, expected))
    return found


def damaged(table, chance):
    rows, columns = list(table.rows), list(table.columns)
    at, column = chance.randrange(len(rows)), chance.randrange(len(columns))
    match chance.randrange(12):
        case 0:
            columns[column] = "Other"
        case 1 if len(rows) > 1:
            del rows[at]
        case 2:
            rows.insert(chance.randrange(len(rows)), rows[at])
        case 3:
            chance.shuffle(rows)
        case 4:
            return replace(table, dice=chance.choice(("", "1d6", "2d6", "1d20", "1d6!")))
        case _:
            cells, borrowed = list(rows[at].cells), chance.choice(rows).cells[column]
            cells[column] = borrowed if chance.random() < 0.3 else Cell(chance.choice(TYPED))
            rows[at] = replace(rows[at], cells=tuple(cells))
    return replace(table, rows=tuple(rows), columns=tuple(columns))


def test_an_unchanged_copy_of_every_table_changes_no_answer_and_no_draw():
    expected = {probe: found for each in probes().values() for probe, found in each}
    rolled = [each for each in REPLACEABLE if each.rollable]
    drawn = [draw(each, library=library(), dice=Roller(3)).text for each in rolled]
    with campaign() as store:
        for book in REPLACEABLE:
            use_copy(store, book)
        assert {library().table(each.id).pack for each in REPLACEABLE} == {"my"}
        assert {probe: outcome(probe) for probe in expected} == expected
        assert [draw(library().table(each.id), library=library(), dice=Roller(3)).text for each in rolled] == drawn


@pytest.mark.parametrize("table_id", SHAPES)
def test_a_damaged_copy_is_refused_or_is_read_without_a_fault(table_id):
    book, chance, refused = library().table(table_id), random.Random(table_id), 0
    readers = probes()[table_id]
    assert readers, "No probe reads this table."
    with campaign() as store:
        copy = use_copy(store, book)
        for _ in range(40):
            own = damaged(copy, chance)
            if misfit(book, own):
                refused += 1
                continue
            save_entry(store, own)
            for probe, _ in chance.sample(readers, min(len(readers), 8)):
                outcome(probe)
    assert refused


@pytest.mark.parametrize("table_id", SHAPES)
def test_a_calculator_whose_answer_a_version_changes_names_it(table_id):
    book = library().table(table_id)
    answers = [(probe, found) for probe, found in probes()[table_id] if probe.func.__name__ == "run"]
    with campaign() as store:
        own = use_copy(store, book)
        for at, row in enumerate(own.rows):
            # Each row takes the figures of the one before it.
            cells = (*row.cells[: SHAPES[table_id].keys], *book.rows[at - 1].cells[SHAPES[table_id].keys :])
            changed = replace(own, rows=(*own.rows[:at], replace(row, cells=cells), *own.rows[at + 1 :]))
            own = own if misfit(book, changed) else changed
        save_entry(store, own)
        for probe, expected in answers:
            if outcome(probe) not in (expected, "refused"):
                named = {library().entry(each.entry).id for each in probe().working if each.entry}
                assert own.id in named, (probe.func.__self__.entry.name, probe.args[0])


def test_every_table_that_a_rule_names_has_a_shape_or_is_fixed():
    named = {
        found for text in SOURCES.values() for found in re.findall(r'"((?:odnd|basics|becmi|house)/[\w-]+)"', text)
    }
    tables = {each for each in named if isinstance(library().get(each), Table)}
    assert tables - SHAPES.keys() - FIXED == set()


def test_the_crawl_and_the_designer_read_no_table_that_can_be_replaced():
    apart = [each for each in library() if library().pack_of(each.id).apart]
    assert not any(can_be_replaced(library().get(id_)) for each in apart for id_ in (each.id, *texts.calls(each)))
    for path, text in SOURCES.items():
        if path.parent.name in ("maze", "powers", "offers"):
            assert not re.search(r"rules\.(odnd|basics|becmi|house|fight|party|delve)\b", text), path


def test_no_rule_reads_the_books_or_caches_behind_the_library_in_play():
    """`library()` and `per_library` follow the campaign. These few uses of the others read no table."""
    found = set()
    for path, text in SOURCES.items():
        if path.parent.name not in ("maze", "powers", "offers", "_questions"):
            names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(ast.parse(text))}
            found |= {f"{path.stem}: {name}" for name in names & {"cache", "lru_cache", "_books"}}
    assert found == {
        *(f"{each}: _books" for each in ("_items", "_typed_loot", "calculator", "in_force")),
        *(f"{each}: lru_cache" for each in ("_boons", "_carried", "_powers", "bestiary")),
        "calculator: cache",
    }
