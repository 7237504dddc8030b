"""Files as people really save them give the same table as a clean one."""

import pytest

from tableside.errors import TablesideError
from tableside.exchange import read_tables

VERMIN = [(1, 2, "Rat"), (3, 3, "Bat"), (4, 6, "Cave cricket")]


def rows(table):
    return [(row.low, row.high, "|".join(cell.plain for cell in row.cells)) for row in table.rows]


SAME = {
    "a drawn frame": "┌───┬───┐\n│ d6 │ Pest │\n├─┼─┤\n│ 1-2 │ Rat │\n│ 3 │ Bat │\n│ 4-6 │ Cave cricket │\n└───┴───┘",
    "rolls in bold": "**d6 Vermin**\n**1-2.** Rat\n**3.** Bat\n**4-6.** Cave cricket",
    "on its side": "d6\t1-2\t3\t4-6\nVermin\tRat\tBat\tCave cricket",
    "JSON keyed by its rolls": '{"1-2": "Rat", "3": "Bat", "4-6": "Cave cricket"}',
    "chances in six": "Vermin,Chance\nRat,2 in 6\nBat,1-in-6\nCave cricket,3 in 6",
    "spaces": "1-2 Rat\n3 Bat\n4-6 Cave cricket",
    "spaced dashes": "1 – 2 Rat\n3 Bat\n4 — 6 Cave cricket",
    "minus signs and old Mac line ends": "1−2 Rat\r3 Bat\r4‑6 Cave cricket\r",
    "full stops": "1-2. Rat\n3. Bat\n4-6. Cave cricket",
    "colons": "1-2: Rat\n3: Bat\n4-6: Cave cricket",
    "brackets": "(1-2) Rat\n(3) Bat\n(4-6) Cave cricket",
    "a dash after the roll": "1-2 - Rat\n3 - Bat\n4-6 - Cave cricket",
    "equals signs": "1-2 = Rat\n3 = Bat\n4-6 = Cave cricket",
    "dot leaders": "1-2 ...... Rat\n3 ........ Bat\n4-6 . . . . Cave cricket",
    "words": "1 or 2 Rat\n3 Bat\n4 through 6 Cave cricket",
    "a list of neighbours": "1,2 Rat\n3 Bat\n4, 5, 6 Cave cricket",
    "bulleted rolls": "• 1-2 Rat\n• 3 Bat\n• 4-6 Cave cricket",
    "a title that starts with a number": "6 Vermin\n1-2 Rat\n3 Bat\n4-6 Cave cricket",
    "a header on two lines": "Vermin\nd6\nResult\n1-2\nRat\n3\nBat\n4-6\nCave\ncricket",
    "a word broken at the line's end": "1-2 Rat\n3 Bat\n4-6 Cave crick-\net",
    "a page break": "d6 Vermin\n1-2 Rat\n3 Bat\n\n47\n\nd6 Vermin\n4-6 Cave cricket",
    "a footnote": "1-2 Rat\n3 Bat\n4-6 Cave cricket\n* At night, roll again.",
    "the rolls, then the results": "1-2\n3\n4-6\nRat\nBat\nCave cricket",
    "one line": "Vermin (d6): 1-2 Rat, 3 Bat, 4-6 Cave cricket",
    "one line with no title": "1-2 Rat 3 Bat 4-6 Cave cricket",
    "no-break spaces": "1-2\xa0Rat\n3\xa0Bat\n4-6\xa0Cave\xa0cricket",
    "a code fence": "```\n1-2 Rat\n3 Bat\n4-6 Cave cricket\n```",
    "tabs that line up": "1-2\tRat\n3\t\tBat\n4-6\tCave cricket",
    "a wrapped line among tabs": "d6\tVermin\n1-2\tRat\n3\tBat\n4-6\tCave\ncricket",
    "quoted cells": '"d6","Vermin"\n"1-2","Rat"\n"3","Bat"\n"4-6","Cave\ncricket"\n',
    "titles and blank rows": "Vermin,,\nBy Sam,,\n,,\n\nRoll,Vermin,\n1-2,Rat,\n,,\n3,Bat,\n4-6,Cave cricket,\n,,\n",
    "a report's preamble": "Exported by:,Sam\nDate:,2024-05-01\n\nd6,Vermin\n1-2,Rat\n3,Bat\n4-6,Cave cricket",
    "an empty first column": ",d6,Vermin\n,1-2,Rat\n,3,Bat\n,4-6,Cave cricket",
    "a declared separator": "sep=;\nd6;Vermin\n1-2;Rat\n3;Bat\n4-6;Cave cricket",
    "spaces after commas": "Roll, Vermin\n1-2, Rat\n3, Bat\n4-6, Cave cricket",
    "a repeated header": "d6,Vermin\n1-2,Rat\n3,Bat\nd6,Vermin\n4-6,Cave cricket",
    "a wrapped row": "d6,Vermin\n1-2,Rat\n3,Bat\n4-6,Cave\n,cricket",
    "the rolls last": "Vermin,d6\nRat,1-2\nBat,3\nCave cricket,4-6",
    "the rolls last, with no header": "Rat,1-2\nBat,3\nCave cricket,4-6",
    "a terminal's colours": "1-2 \x1b[32mRat\x1b[0m\n3 Bat\n4-6 Cave cricket",
    "dates in running text": "2-Jan Rat\n3 Bat\n6-Apr Cave cricket",
    "DokuWiki": "^ d6 ^ Vermin ^\n| 1-2 | Rat |\n| 3 | Bat |\n| 4-6 | Cave cricket |",
    "a spreadsheet saved as a web page": "<table><thead><tr><th><th>A<th>B<tbody><tr><th>1<td>d6<td>V<tr><th>2<td>1-2"
    "<td>Rat<tr><th>3<td>3<td>Bat<tr><th>4<td>4-6<td>Cave cricket</table>",
    "Roll Table Importer's JSON": '{"name":"V","formula":"1d6","entries":[{"range":[1,2],"text":"Rat"},'
    '{"range":[3,3],"text":"Bat"},{"range":[4,6],"text":"Cave cricket"}]}',
    "low and high": "Min,Max,Vermin\n1,2,Rat\n3,3,Bat\n4,6,Cave cricket",
    "low and high, unnamed": "1,2,Rat\n3,,Bat\n4,6,Cave cricket",
    "low and high under one heading": "d6,,Vermin\n1,2,Rat\n3,3,Bat\n4,6,Cave cricket",
    "low, a dash and high": "1\t-\t2\tRat\n3\t\t\tBat\n4\t-\t6\tCave cricket",
    "low and high as decimals": "From,To,Vermin\n1.0,2.0,Rat\n3.0,3.0,Bat\n4.0,6.0,Cave cricket",
    "weights": "Vermin,Weight\nRat,2\nBat,1\nCave cricket,3",
    "ranges kept as text": 'd6,Vermin\n\'1-2,Rat\n3,Bat\n="4-6",Cave cricket',
    "dates, month first": "d6,Vermin\nJan-02,Rat\n3,Bat\nApr-06,Cave cricket",
    "dates, day first": "d6,Vermin\n01-Feb,Rat\n3,Bat\n04-Jun,Cave cricket",
    "dates in full": "d6,Vermin\n1/2/2025,Rat\n3,Bat\n4/6/2025,Cave cricket",
    "dates with a time": "d6,Vermin\n2025-01-02 00:00:00,Rat\n3,Bat\n2025-04-06 00:00:00,Cave cricket",
    "dates in German": "W6;Ungeziefer\n01. Feb;Rat\n3;Bat\n04.06.2025;Cave cricket",
    "dates as serial numbers": "d6,Vermin\n45659,Rat\n3,Bat\n45753,Cave cricket",
    "Markdown with no outer pipes": "d6 | Vermin\n---|---\n1-2 | Rat\n3 | **Bat**\n4-6 | Cave<br>cricket",
    "Markdown with a ragged rule": "|d6|V|\n|-|-||\n|1-2|Rat|\n|3|Bat|\n|4-6|Cave cricket|",
    "Markdown with no header": "| 1-2 | Rat |\n|---|---|\n| 3 | Bat |\n| 4-6 | Cave cricket |",
    "Markdown with an empty header": "| | |\n|-|-|\n| 1-2 | Rat |\n| 3 | Bat |\n| 4-6 | Cave cricket |",
    "Markdown in a callout": "> [!note] V\n> | `dice: d6` | V |\n> |-|-|\n> |1-2|Rat|\n> |3|Bat|\n> |4-6|Cave cricket|",
    "HTML with no closing tags": "<table><tr><th>d6<th>V<tr><td>1&ndash;2<td>Rat<tr><td>3<td><b>Bat</b>"
    "<tr><td>4-6<td><p>Cave</p><p>cricket</p></table>",
    "HTML with headed rows": "<table><tr><td>Roll</td><td>V</td></tr><tr><th>1-2</th><td>Rat</td></tr>"
    "<tr><th>3</th><td>Bat<script>x</script></td></tr><tr><th>4-6</th><td>Cave cricket</td></tr></table>",
    "Roll20 with a word processor's dashes": "!import-table –V –show\n!import-table-item –V –Rat –2 –\n"
    "!import-table-item –V –Bat –1 –\n!import-table-item –V –Cave cricket –3 –",
    "5etools with roll cells": '{"table":[{"name":"V","colLabels":["{@dice d6}","V"],"rows":[[{"type":"cell","roll":'
    '{"min":1,"max":2}},"{@creature rat|MM|Rat}"],[{"type":"cell","roll":{"exact":3}},"{@b Bat}"],'
    '["4-6","Cave cricket"]]}]}',
    "Foundry with a trailing comma": '{"name":"V","formula":"d6","results":[{"text":"Rat","range":[1,2]},'
    '{"text":"Bat","range":["3","3"]},{"description":"<p>Cave&nbsp;cricket</p>","range":[4,6]},]}',
    "our TOML": '[v]\ntitle = "V"\ndice = "1d6"\nrows = [{roll = "1-2", text = "Rat"}, {roll = 3, text = "Bat"},'
    '{roll = "4-6", text = "Cave cricket"}]',
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_every_way_of_writing_a_table_reads_alike(text):
    imported = read_tables(text)
    (table,) = imported.tables
    assert (table.dice, rows(table)) == ("1d6", VERMIN)
    assert not [warning for warning in imported.warnings if "gap" in warning or "overlap" in warning]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman"])
def test_encodings(encoding):
    imported = read_tables("d4\tPlace\r\n1–2\tCafé\r\n3–4\tThe smith’s forge\r\n".encode(encoding), "a.txt")
    assert rows(imported.tables[0]) == [(1, 2, "Café"), (3, 4, "The smith’s forge")]
    assert bool(imported.warnings) == (encoding in ("utf-16-be", "cp1252", "mac_roman"))


DICE = {
    "low,high,R\n,2,A\n3,11,B\n12,,C": ("2d6", [(None, 2), (3, 11), (12, None)]),
    "1-6 Only": ("1d6", [(1, 6)]),
    "1-9 A\n0 B": ("1d10", [(1, 9), (10, 10)]),
    "1-8 A\n9-0 B": ("1d10", [(1, 8), (9, 10)]),
    "d%,R\n1-99,A\n0,B": ("1d100", [(1, 99), (100, 100)]),
    "001-500 A\n501-000 B": ("1d1000", [(1, 500), (501, 1000)]),
    "1-500 A\n501-1,000 B": ("1d1000", [(1, 500), (501, 1000)]),
    "01-50% A\n51-100% B": ("1d100", [(1, 50), (51, 100)]),
    "d100\n00 A\n01-99 B": ("1d100-1", [(0, 0), (1, 99)]),
    "2-6 A\n7-12 B": ("2d6", [(2, 6), (7, 12)]),
    "3-10 A\n11-18 B": ("3d6", [(3, 10), (11, 18)]),
    "11-16 A\n21-66 B": ("d66", [(11, 16), (21, 66)]),
    "d44 X\n11-24 A\n31-44 B": ("1d4*10+1d4", [(11, 24), (31, 44)]),
    "≤5 A\n6-8 B\n>8 C": ("2d6", [(None, 5), (6, 8), (9, None)]),
    "2d6\n6- Miss\n7-9 Weak\n10+ Strong": ("2d6", [(None, 6), (7, 9), (10, None)]),
    "1d4-3 Mood\n−2 to −1 A\n0 B\n+1 C": ("1d4-3", [(-2, -1), (0, 0), (1, 1)]),
    "1d4-3,Mood\n-2--1,A\n0,B\n1,C": ("1d4-3", [(-2, -1), (0, 0), (1, 1)]),
    "d4 X\n4 A\n3 B\n1-2 C": ("1d4", [(4, 4), (3, 3), (1, 2)]),
    "d4 X\n1 A\n3 B\n2 C\n4 D": ("1d4", [(1, 1), (3, 3), (2, 2), (4, 4)]),
    "d100,R\n5-Jan,A\nJun-40,B\n41-00,C": ("1d100", [(1, 5), (6, 40), (41, 100)]),
    "d100,R\n1/1/1940,A\n41-00,B": ("1d100", [(1, 40), (41, 100)]),
    "d6 + level,R\n1-4,A\n5-12,B": ("1d6", [(1, 4), (5, 12)]),
    "2d4 Sky\nA\nB\nC\nD\nE\nF\nG": ("2d4", [(n, n) for n in range(2, 9)]),
    "1 A 4 D\n2 B 5 E\n3 C 6 F": ("1d6", [(n, n) for n in range(1, 7)]),
    "d6,R,d6,R\n1,A,4,D\n2,B,5,E\n3,C,6,F": ("1d6", [(n, n) for n in range(1, 7)]),
}


@pytest.mark.parametrize(("text", "expected"), DICE.items())
def test_dice_and_ranges(text, expected):
    (table,) = read_tables(text).tables
    assert (table.dice, [(row.low, row.high) for row in table.rows]) == expected


TEXTS = {
    "1 A pit\n2 feet deep.\n2 A door.\n3 A key worth\n30 gp.": ["A pit 2 feet deep.", "A door.", "A key worth 30 gp."],
    "1 A lair of\n2-12 orcs\n2 A door": ["A lair of 2-12 orcs", "A door"],
    "d4 Finds\n1-3 Dust\n4 A gem worth\n500 GP": ["Dust", "A gem worth 500 GP"],
    "1 2d6 orcs\n2 10 gold pieces\n3 1-4 rats": ["2d6 orcs", "10 gold pieces", "1-4 rats"],
    "1\n10 gold pieces\n2\n3 rats\n3\nDust": ["10 gold pieces", "3 rats", "Dust"],
    "1 A self-\nwinding clock\n2 Dust": ["A self-winding clock", "Dust"],
    "1-2 Rope, wet, frayed\n3 Oil, one flask\n4 Nails; six": ["Rope, wet, frayed", "Oil, one flask", "Nails; six"],
    "d4,Item\n1-3,Rope, wet\n4,Oil": ["Rope, wet", "Oil"],
    '1\t"Halt!" he cries\n2\tA 10" nail': ['"Halt!" he cries', 'A 10" nail'],
    "10 gold pieces\nA sword\n3 rats": ["10 gold pieces", "A sword", "3 rats"],
    "1d6 goblins\n2d4 wolves\nAn owl": ["1d6 goblins", "2d4 wolves", "An owl"],
    "1-6 orcs\n2-12 rats\n1-4 bears": ["1-6 orcs", "2-12 rats", "1-4 bears"],
    "Rain, heavy\nFog, thin\nSun": ["Rain, heavy", "Fog, thin", "Sun"],
    "Rain\n\nFog\n\nSun": ["Rain", "Fog", "Sun"],
    "Weather:\n- Rain\n- Thick\n  fog\n- Sun": ["Rain", "Thick fog", "Sun"],
    "# Weather\n\n1. Rain\n1. Fog\n1. Sun": ["Rain", "Fog", "Sun"],
    "d2 Talk\nThe mill has a\nghost.\nThe king is dead.": ["The mill has a ghost.", "The king is dead."],
    "Name\nAlf\nBert": ["Alf", "Bert"],
    "Time\tPlace\td2\n1 min\tInn\t1.\n10 min\tMill\t2.": ["1 min|Inn", "10 min|Mill"],
    "!import-table-item --A --Sword -- sharp --2 --": ["Sword -- sharp"],
    "- Rain\n- Fog\n\nRoll each dawn.": ["Rain", "Fog"],
    "!import-table-item --A --Run<%%33%%> <%%91%%>now<%%93%%> --1 --": ["Run! [now]"],
    "Rain, Fog, Sun": ["Rain", "Fog", "Sun"],
    "| Weather |\n|---|\n| Rain |\n| Fog |": ["Rain", "Fog"],
    "<ol><li>Rain</li><li>Fog</li></ol>": ["Rain", "Fog"],
    '["Rain", "Fog"]': ["Rain", "Fog"],
    "d4  Beast   Mood\n1-3 Wolf    Very hungry\n4   Bear    Asleep".replace("1-3 ", "1-3  "): [
        "Wolf|Very hungry",
        "Bear|Asleep",
    ],
    "1|Sacks ### Of flour\n2|Bricks": ["Sacks: Of flour", "Bricks"],
    "1 {1d6} **gems** [^a]\n2 <b>x</b> \\": ["{1d6} **gems** [^a]", "<b>x</b> \\"],
}


@pytest.mark.parametrize(("text", "expected"), TEXTS.items())
def test_texts(text, expected):
    (table,) = read_tables(text).tables
    assert [text for _, _, text in rows(table)] == expected
    assert table.dice


SEVERAL = {
    "text": "Sky\nd4 Weather\n1-3 Rain\n4 Sun\nRoad\nd2 Ground\n1 Mud\n2 Dust",
    "text with no headers": "Sky\n1-3 Rain\n4 Sun\n\nRoad\n1 Mud\n2 Dust",
    "CSV": "Sky,\nd4,Weather\n1-3,Rain\n4,Sun\n,\nRoad,\nd2,Ground\n1,Mud\n2,Dust",
    "CSV side by side": "d4,Sky,,d2,Road\n1-3,Rain,,1,Mud\n4,Sun,,2,Dust",
    "Markdown": "# Sky\n|d4|W|\n|-|-|\n|1-3|Rain|\n|4|Sun|\n\n## Road\nIn spring.\n\n|d2|G|\n|-|-|\n|1|Mud|\n|2|Dust|",
    "HTML": "<h2>Sky</h2><table><tr><td>1-3<td>Rain<tr><td>4<td>Sun</table>"
    "<table><caption>Road</caption><tr><td>1<td>Mud<tr><td>2<td>Dust</table>",
    "a Foundry database": '{"_id":"a","name":"Sky","formula":"1d4","results":[{"text":"Rain","range":[1,3]},'
    '{"text":"Sun","range":[4,4]}]}\n{"_id":"b","name":"Road","formula":"1d2","results":[{"text":"Mud","range":[1,1]},'
    '{"text":"Dust","range":[2,2]}]}',
}


@pytest.mark.parametrize("text", SEVERAL.values(), ids=SEVERAL)
def test_a_file_may_hold_several_tables(text):
    assert [(table.id, table.title, rows(table)) for table in read_tables(text).tables] == [
        ("my/sky", "Sky", [(1, 3, "Rain"), (4, 4, "Sun")]),
        ("my/road", "Road", [(1, 1, "Mud"), (2, 2, "Dust")]),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Level,1,2,3\n1,1,5,-\n2,1,3,5\n5,-,1,2",
        ",1,2,3\n1,1,5,-\n2,1,3,5\n3,-,1,2",
        "HD\t9\t8\t7\n1\t10\t11\t12\n2-3\t9\t10\t11\n4-6\t8\t9\t10",
        "Hit dice 9 8 7\n1 10 11 12\n2 9 10 11\n3 8 9 10",
        "Level,Title\n1,Veteran\n2,Warrior\n3,Swordsman",
        "Item,Cost,Weight\nRope,1,5\nOil,2,1\nTent,20,30",
        "Monster,Number\nOrc,30\nRat,12\nOwl,1",
        "| Attacker | 9 | 8 |\n|-|-|-|\n| 1 | 10 | 11 |\n| 2 | 9 | 10 |\n| 3 | 8 | 9 |",
    ],
)
def test_a_matrix_is_kept_to_look_up(text):
    (table,) = read_tables(text, "a.csv" if "," in text else "").tables
    assert not table.rollable
    assert len(table.rows) == 3
    assert {(row.low, row.high) for row in table.rows} == {(None, None)}
    assert all(row.cells[0].plain for row in table.rows)


def test_two_dice_in_the_corner_make_a_grid():
    (table,) = read_tables("d4/d6,1-3,4-6\n1-2,A,B\n3-4,C,D").tables
    assert (table.dice, table.across, table.columns) == ("1d4", "1d6", ("1-3", "4-6"))


@pytest.mark.parametrize(
    "text", ["Item,Chance\nSilver,40%\nGems,75%", "40% Silver\n75% Gems", "Silver: 40%\nGems (75%)"]
)
def test_percentages_test_each_row(text):
    (table,) = read_tables(text).tables
    assert [(row.key, row.chance) for row in table.rows] == [("Silver", 40), ("Gems", 75)]


WARNINGS = {
    "d6,R\n1-2,A\n5-6,B": "a.txt, line 3: a gap: no row covers 3-4",
    "d8 R\n1-3 A\n4-7 B": "line 3: a gap: no row covers 8",
    "1-2 Ant\n3 Bee\n3 Cow\n4 Doe": "line 3: an overlap: line 2 also covers 3",
    "2d6 R\n2-7 A\n8-12 B\n13-14 C": "line 4: 2d6 does not fit the rows",
    "d20 R\n1-3 A\n4-6 B": "line 1: 1d20 does not fit the rows, which run from 1 to 6, so 1d6 is rolled",
    "d4,R\n1-2,A\nl,B\n4,C": "line 3: “l B” has no roll",
    "d2,R\n1,\n2,B": "line 2: this row is empty",
    "1 A long\nrope\n2 B": "line 2: this line has no roll of its own",
    "|d2|R|\n|-|-|\n|1|`dice: [[Loot#^gems]]`|\n|2|B|": "line 3: the link to “gems” leads to a table that is not there",
    "!import-table --A\nhello\n!import-table-item --A --x --1": "line 2: “hello” is not an !import-table command",
    '{"name":"T","formula":"1d@level","results":[{"text":"A","range":[1,4]}]}': "“1d@level” cannot be rolled",
}


@pytest.mark.parametrize(("text", "warning"), WARNINGS.items())
def test_a_warning_names_the_line_and_the_cause(text, warning):
    assert warning in "\n".join(read_tables(text, "a.txt").warnings)


@pytest.mark.parametrize(
    ("text", "dice", "expected"),
    [
        ("① Rat\n② Bat", "1d2", [(1, 1, "Rat"), (2, 2, "Bat")]),
        ("Pest,Chance\nRat,0.25\nBat,0.75", "1d100", [(1, 25, "Rat"), (26, 100, "Bat")]),
        ("Pest;Chance\nRat;12,5%\nBat;87,5%", "1d8", [(1, 1, "Rat"), (2, 8, "Bat")]),
    ],
)
def test_other_ways_of_giving_the_odds(text, dice, expected):
    [table] = read_tables(text).tables
    assert (table.dice, rows(table)) == (dice, expected)


def test_a_date_among_the_results_is_kept_and_queried():
    found = read_tables("d4,Monster,Number\n1-3,Orc,8-Feb\n4,Ogre,1", "lair.csv")
    assert rows(found.tables[0])[0] == (1, 3, "Orc|8-Feb")
    assert "line 2: “8-Feb” may be 2-8" in found.warnings[0]


@pytest.mark.parametrize(
    "keys",
    [
        '"dice": "1d6", "rows": [{"cells": ["a"]}]',
        '"dice": "1d6", "rows": [{"low": 5, "high": 2, "cells": ["a"]}]',
        '"rows": [{"chance": 500, "cells": ["a"]}]',
        '"dice": "1d6", "across": "1d6", "rows": [{"low": 1, "high": 6, "cells": ["a"]}]',
    ],
)
def test_json_of_ours_that_could_not_be_saved_is_refused(keys):
    with pytest.raises(TablesideError, match="line 1"):
        read_tables(f'{{"title": "X", "columns": ["A"], {keys}}}')


def test_a_description_mark_leaves_the_quantities_in_every_row():
    (table,) = read_tables("d2,Trap\n1,Pit ### Deals {1d4} damage\n2,A dart deals {1d6} damage", "traps.csv").tables
    assert [row.cells[0].text for row in table.rows] == ["Pit: Deals {1d4} damage", "A dart deals {1d6} damage"]


def test_a_list_item_with_a_value_has_that_number_and_the_next_counts_on_from_it():
    (table,) = read_tables(
        "<h2>Weather (d8)</h2><ol><li>Rain<li>Fog<li>Hail<li value=6>Snow<li>Sun<li>Wind</ol>"
    ).tables
    assert [(low, text) for low, _, text in rows(table)][3:] == [(6, "Snow"), (7, "Sun"), (8, "Wind")]


@pytest.mark.parametrize("heading", ["d66", "1d66"])
def test_rows_from_11_to_66_are_rolled_as_two_digits(heading):
    (table,) = read_tables(f"{heading},Weather\n11-36,Rain\n41-66,Sun").tables
    assert table.dice == "d66"
