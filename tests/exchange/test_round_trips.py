"""What we export comes back unchanged, or a line of `left_out` names that very loss."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from tableside.content import markup
from tableside.content.describing import routine_text
from tableside.content.entries import Rule
from tableside.content.library import Library, library
from tableside.content.tables import Cell, FollowUp, Gate, Row, Table
from tableside.dice import parse
from tableside.dice.odds import odds
from tableside.exchange import ExchangeError, read_tables
from tableside.exchange.exporting import FORMATS, export
from tableside.exchange.writers.runs import Export

READ_BACK = [each for each in FORMATS if each != "bbcode"]
PAGES = ["markdown", "obsidian", "html", "mediawiki", "dokuwiki"]
SIGNS = re.compile("[ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ]")
REREAD = "Imported again, it (is rolled with|has no dice)|are read differently|taken for rows"
RESHAPED = f"{REREAD}|equally likely|grid is written as one roll|are raised by|gives each row|gives it the same chance"
RECUT = "overlaps are cut|cannot give are left out|give no row are left out"
# The words with which `left_out` owns up to each kind of loss.
EXCUSES = {
    "title": "its title",
    "dice": f"{RESHAPED}|give no row are left out",
    "ranges": f"{RESHAPED}|{RECUT}|An open end",
    "rows": f"{RESHAPED}|{RECUT}",
    "columns": f"{REREAD}|columns are joined|column's heading|grid is written as one roll",
    "cells": f"{REREAD}|columns are joined|die with listed faces",
    "quantities": "is rolled with|rolls some dice in its rows|it is not rolled|is written as plain words",
    "follow-ups": "is rolled with|follow-up rolls differ|named but not included|follow-up rolls on it are plain",
}


def chances(dice):
    return dice and odds(dice).chances


def same_dice(ours, theirs):
    return ours == theirs or (
        bool(ours and theirs) and (parse(ours) == parse(theirs) or chances(ours) == chances(theirs))
    )


def words(cell):
    """A cell's words, in which the quantities are not yet known."""
    text = SIGNS.sub("", cell.plain)
    for dice in markup.quantities(cell.text):
        text = text.replace(dice, "", 1)
    return " ".join(text.split())


def same_words(ours, theirs, calls):
    """A cell that calls a table gains the words for that, so its own need only be there."""
    if not calls:
        return words(ours) == words(theirs) or ours.plain == SIGNS.sub("", theirs.plain)
    unlinked = Cell(re.sub(r"\[\[.*?\]\]", " ", ours.text))
    return not Counter(re.findall(r"\w+", words(unlinked))) - Counter(re.findall(r"\w+", SIGNS.sub("", theirs.plain)))


def quantities(row):
    return [dice for cell in row.cells for dice in markup.quantities(cell.text)]


def calls(row, title_of):
    return Counter(
        (title_of(e.table), parse(e.times) if e.times != "each" else "", e.modifier, e.plus) for e in row.follow_ups()
    )


def losses(ours, theirs, our_titles, their_titles):
    if ours.title != theirs.title:
        yield "title"
    if not (same_dice(ours.dice, theirs.dice) and same_dice(ours.across, theirs.across)):
        yield "dice"
    if len(ours.rows) != len(theirs.rows):
        yield "rows"
        return
    plain = [
        [SIGNS.sub("", markup.plain(each)).replace("–", "-") or "Result" for each in t.columns] for t in (ours, theirs)
    ]
    if plain[0] != plain[1] and plain[0] != [ours.title]:
        yield "columns"
    for row, again in zip(ours.rows, theirs.rows, strict=True):
        if (row.low, row.high, 100 if row.chance is None else row.chance) != (
            again.low,
            again.high,
            100 if again.chance is None else again.chance,
        ):
            yield "ranges"
        has_calls = any(row.follow_ups())
        if len(row.cells) != len(again.cells) or not all(map(same_words, row.cells, again.cells, [has_calls] * 99)):
            yield "cells"
        if len(quantities(row)) != len(quantities(again)) or not all(
            map(same_dice, quantities(row), quantities(again))
        ):
            yield "quantities"
        if calls(row, our_titles) != calls(again, their_titles):
            yield "follow-ups"


def written_and_read(entries, format_id, known):
    """The entries that come back, and a function that gives what is said of a title."""
    job = Export(entries, known, "notes")
    text = FORMATS[format_id].write(job)

    def said(title):
        return " ".join(what for what, titles in job._left_out.items() if title in titles or not titles)

    return read_tables(text, f"notes.{FORMATS[format_id].suffix}").entries, said


def unreported(tables, format_id, known):
    """Each loss that no line names."""
    back, said = written_and_read(tables, format_id, known)
    again = [each for each in back if isinstance(each, Table) and not each.part_of]
    ours, theirs = Export(tables, known, ""), Export(back, known, "")
    if len(again) != len(tables):
        assert any(re.search(r"read as \d+ tables", said(table.title)) for table in tables)
        return []
    return [
        (table.id, loss)
        for table, other in zip(tables, again, strict=True)
        for loss in set(losses(table, other, ours.title_of, theirs.title_of))
        if not re.search(EXCUSES[loss], said(table.title))
    ]


@pytest.mark.parametrize("format_id", READ_BACK)
def test_every_table_of_the_packs(format_id):
    for pack in library().packs:
        tables = [each for each in library().all(Table) if each.pack == pack and not each.part_of]
        assert not tables or unreported(tables, format_id, library()) == []


TITLES = ["Dragon's Hoard", "Rumours (north)", "Level 2: Crypts", "Où? 龍", "Rats, Bats & Co.", "d6 Omens", "A|B [x]"]
DICE = [
    "1d6",
    "2d6",
    "d66",
    "d%",
    "1d4-3",
    "4d6d1",
    "1d8/2",
    "1d6!",
    "1d6r1",
    "2dF",
    "2-12",
    "{1d6, 1d8}kh1",
    "3d6cs>4",
]
TEXTS = [
    *(
        "{2d6} goblin{s}",
        "Goblins: {2d6}",
        "{1d4×10} gp",
        "{d00} sp",
        "Room {d66}",
        "{4d6d1}",
        "{1d6/2} days",
        "{1d6!} rats",
    ),
    *(
        "{(1d4)d6} bats",
        "A trap deals {1d6} damage",
        "2d6 orcs",
        "A dagger (1d4)",
        "**{1d3} bold** wolves",
        r"\{1d6} a",
    ),
    *("Dust", "Mud, wet", "7", "Roll twice", "-1 to hit", "a | b"),
]


def invented(rng, number, called):
    dice = rng.choice([*DICE, "", ""])
    totals = odds(dice).totals[:12] if dice else [None] * 12
    starts = sorted(rng.sample(range(1, len(totals)), min(3, len(totals) - 1)))
    width, of_chances = rng.choice([1, 1, 2, 3]), not dice and rng.random() < 0.5
    rows = []
    for start, stop in zip([0, *starts], [*starts, None], strict=True):
        high = totals[stop - 1] if stop else parse(dice).maximum if dice else None
        cells = tuple(Cell(rng.choice(TEXTS), rng.choice([*[None] * 15, Gate(2, 6)])) for _ in range(width))
        then = FollowUp(called.id, rng.choice(["1", "2", "1d4", "12", "each"]), rng.choice([0, 0, 0, 2]))
        chance = rng.choice([10, 25, 50]) if of_chances else None
        rows.append(Row(cells, totals[start], high, (then,) * (rng.random() < 0.2), chance))
    columns = rng.choice([("Result", "Mood", "Lair"), ("Beast", "Number", "Damage")])[:width]
    title = f"{rng.choice(TITLES)} {'I' * (number + 1)}"
    return Table(id=f"my/t{number}", title=title, dice=dice, columns=columns, rows=tuple(rows))


GEMS = Table(id="my/gems", title="Cut Gems", dice="1d2", rows=(Row((Cell("Opal"),), 1, 1), Row((Cell("Jet"),), 2, 2)))


@pytest.mark.parametrize("format_id", READ_BACK)
def test_seeded_tables_of_a_users(format_id):
    rng = random.Random(18)
    for number in range(25):
        assert unreported([invented(rng, number % 3, GEMS), GEMS], format_id, Library()) == []


@pytest.mark.parametrize("format_id", READ_BACK)
def test_a_title_and_its_quantities_need_no_excuse(format_id):
    rows = (Row((Cell("{2d6} goblins"),), 1, 1), Row((Cell("A blow for {1d6} damage, or 1d8 damage"),), 2, 2))
    table = replace(GEMS, title="Dragon's Lair (north), 2", rows=rows)
    written = export([table], format_id)
    (again,) = read_tables(written.file_text, written.filename).tables
    assert (again.title, again.rows) == (table.title, rows)
    assert not [line for line in written.left_out if "Imported" in line]


@pytest.mark.parametrize("format_id", ["markdown", "html", "mediawiki", "dokuwiki", "csv"])
def test_a_plain_table_has_nothing_to_report(format_id):
    assert export([GEMS], format_id).left_out == ()


@pytest.mark.parametrize("format_id", [*PAGES, "csv"])
def test_a_stat_block_in_a_row_is_reported(format_id):
    text = "Imp: AC 5, HD 2, Att 1 bite (1d6)"
    written = export([replace(GEMS, rows=(Row((Cell(text),), 1, 1), GEMS.rows[1]))], format_id)
    assert any("a stat block in a row" in line for line in written.left_out)
    assert read_tables(written.text, written.filename).tables[0].keys() == (text, "Jet")


@pytest.mark.parametrize("format_id", [*PAGES, "csv"])
def test_a_stat_block_in_a_title_is_reported(format_id):
    for title in "Imp (AC 5, HD 2)", "Range: 60 Duration: 1":
        assert any("its title is changed" in line for line in export([replace(GEMS, title=title)], format_id).left_out)
    for title in "Monsters of HD 2", "HD 1 to HD 3 Monsters":
        written = export([replace(GEMS, title=title)], format_id)
        assert read_tables(written.text, written.filename).tables[0].title == title
        assert not any("title" in line for line in written.left_out)


@pytest.mark.parametrize("format_id", READ_BACK)
@pytest.mark.parametrize("title", ["<table>", "<p> tags", "[table][tr]", "[u][b]x", "{| a", "== A ==", '{"a": 1}'])
def test_a_title_that_looks_like_another_format_comes_back(format_id, title):
    assert unreported([replace(GEMS, title=title)], format_id, Library()) == []


@pytest.mark.parametrize("format_id", ["markdown", "obsidian", "csv"])
def test_a_title_that_is_a_command_of_roll20_is_reported(format_id):
    written = export([replace(GEMS, title="!import-table --Gems")], format_id)
    assert any("its title reads as a command" in line for line in written.left_out)


def test_bbcode_is_lines_and_says_that_it_does_not_come_back():
    (table,) = read_tables("d2,Beast,Mood\n1,Rat,Sly\n2,Bat,", "pets.csv").tables
    written = export([table], "bbcode")
    assert written.text.endswith(
        "[b]1d2[/b]\n[b]1:[/b] [i]Beast:[/i] Rat; [i]Mood:[/i] Sly\n[b]2:[/b] [i]Beast:[/i] Bat\n"
    )
    assert written.left_out == ("Not every forum has tables, so each row is a line.", "Tableside cannot import BBCode.")
    with pytest.raises(ExchangeError, match="a forum's markup"):
        read_tables(written.text)


def read_aloud(text):
    return " ".join(SIGNS.sub("", markup.plain(str(text))).split())


def words_of(*entries):
    texts = (text for each in entries for text in (each.text, *each.facts.values()) if read_aloud(text) != "Not given")
    return set(re.findall(r"\w+", read_aloud(" ".join(texts))))


@pytest.mark.parametrize("format_id", PAGES)
def test_spells_monsters_and_rules_keep_their_words_and_statistics(format_id):
    others = [each for each in library() if not isinstance(each, Table)]
    for entry in others[PAGES.index(format_id) :: 40]:
        check_other(entry, format_id)


def check_other(entry, format_id):
    back, said = written_and_read([entry], format_id, library())
    again = next((each for each in back if each.kind == entry.kind), None)
    if again is None:
        assert "not read as the same kind" in said(entry.title), entry.id
        return
    assert again.title == entry.title
    for name in ("caster", "level", "range", "duration", "hd", "ac", "move", "morale", "save_as", "specials"):
        assert read_aloud(getattr(again, name, "")) == read_aloud(getattr(entry, name, "")), entry.id
    if "arranged differently" not in said(entry.title):
        attacks = [list(map(routine_text, getattr(each, "routines", ()))) for each in (entry, again)]
        assert attacks[0] == attacks[1], entry.id
        assert words_of(entry) <= words_of(again), entry.id
    assert not isinstance(entry, Rule) or len(back) == 1, entry.id
    assert not entry.aliases or "other names" in said(entry.title)


@pytest.mark.parametrize("sides", [66, 666])
@pytest.mark.parametrize("format_id", [*PAGES, "csv", "foundry"])
def test_one_die_of_66_or_666_sides_does_not_come_back_as_digits(format_id, sides):
    (table,) = read_tables(f"Weather,\nRoll,Sky\n1-20,Rain\n21-40,Fog\n41-{sides},Sun").tables
    (again,) = read_tables(export([table], format_id).text).tables
    assert table.dice == again.dice == f"1d{sides}"
