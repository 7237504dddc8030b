"""The parts of an entry that search indexes: its names, its setting (kind, section and game), and its lines."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tableside.content import markup
from tableside.content.entries import Entry, Monster, Pack, Routine, Spell
from tableside.content.search.inverted import INITIALS
from tableside.content.search.words import SLIGHT, joinings, spellings
from tableside.content.tables import Table

TITLE, NUMBER, ALIAS = 1.0, 0.95, 0.85
# How much of a name's weight its other forms keep.
_PART, _JOINED, _INITIALS = 0.92, 0.95, 0.6
_LONGEST_NAME = 12
# In a short look-up table, such as a price list, each row's first cell is a weak name of the table.
_ROW, _MOST_NAMED_ROWS = 0.82, 60


def one_line(text: str) -> str:
    return " ".join(re.sub("[\x00-\x1f]", " ", text).split())


def names(entry: Entry) -> Iterator[tuple[float, list[str], str]]:
    """Each way to name the entry: its weight, its spellings, and what to show if it is not the title."""
    given = [(TITLE, entry.title, ""), (NUMBER, entry.number, f"Section {entry.number}")]
    for weight, name, shown in (*given, *((ALIAS, alias, f"Also: {alias}") for alias in entry.aliases)):
        words, shown = spellings(name), one_line(shown)
        if not words:
            continue
        yield weight, words, shown
        # "Silence, 15' Radius" is called Silence, and "Goblin/Kobold" is called either.
        parts = re.split(r"(?<=[^\W\d])/", name) if "/" in name else re.split(r", (?=\d)|: | \(", name)[:1]
        yield from ((weight * _PART, part, shown) for part in map(spellings, parts) if part and part != words)
        if 1 < len(words) <= _LONGEST_NAME:
            yield from ((weight * _JOINED, form, shown) for form in _joined(words))
            if weight == TITLE:
                yield from ((_INITIALS, [INITIALS + each], shown) for each in _initials(words))
    if isinstance(entry, Table) and _is_list_of_things(entry):
        for words in (spellings(row.key.partition(" (")[0]) for row in entry.rows):
            yield from ((_ROW, form, "") for form in (words, *(_joined(words) if len(words) == 2 else ())) if form)


def _is_list_of_things(table: Table) -> bool:
    """Whether it is short, and its rows are found by name."""
    if table.dice or table.of_chances or len(table.columns) < 2 or len(table.rows) > _MOST_NAMED_ROWS:
        return False
    return all(row.key[:1].isalpha() for row in table.rows)


def _joined(words: list[str]) -> Iterator[list[str]]:
    for at in range(len(words) - 1):
        if len(words) == 2 or SLIGHT.isdisjoint(words[at : at + 2]):
            yield from ([*words[:at], word, *words[at + 2 :]] for word in joinings(words[at], words[at + 1]))
    if 2 < len(words) < 5 and (whole := "".join(words)).isalpha():
        yield [whole]


def _initials(words: list[str]) -> list[str]:
    forms = ("".join(word[0] for word in words), "".join(word[0] for word in words if word not in SLIGHT))
    return [form for form in dict.fromkeys(forms) if len(form) > 1]


def setting(entry: Entry, pack: Pack | None) -> str:
    """Words that narrow a search without being the entry's subject: "cleric light spell", "deathmaze orc"."""
    words = [entry.kind, entry.section, entry.pack, pack.name if pack else ""]
    if isinstance(entry, Table):
        words.append("chart random roll" if entry.dice else "chart")
    elif isinstance(entry, Spell):
        words += [entry.caster, "mu" if entry.caster == "magic-user" else ""]
        words.append("" if entry.level is None else f"level {entry.level}")
    elif isinstance(entry, Monster):
        words += ["stats statistics", *entry.tags, *entry.specials]
    return " ".join(words)


def lines(entry: Entry) -> list[str]:
    """The entry as plain lines, any of which can stand as a passage. The first says most about it."""
    body = [item for block in markup.blocks(entry.text) for item in block.items]
    facts = [f"{label}: {value}" for label, value in entry.facts.items()]
    if isinstance(entry, Monster):
        found = [_statistics(entry), *map(_routine, entry.routines), *body, *facts]
    elif isinstance(entry, Spell):
        level = f"{entry.caster.capitalize()} {entry.level or ''}".strip()
        figures = _labelled(("Range", entry.range), ("Duration", entry.duration))
        found = [" · ".join(filter(None, (level, *body[:1]))), *body[1:], figures, *facts]
    else:
        found = [*body, *facts]
    found = [markup.plain(line) for line in found]
    if isinstance(entry, Table):
        found += _rows(entry)
    found += (f"Printed as {mark.printed}" for mark in entry.marks if re.search(r"[^\W\d]{4}", mark.printed))
    found += (switch.title for switch in entry.switches)
    return [line for line in map(one_line, found) if line]


def _labelled(*figures: tuple[str, object]) -> str:
    return " · ".join(f"{label} {value}" for label, value in figures if value not in (None, ""))


def _statistics(monster: Monster) -> str:
    return _labelled(("HD", monster.hd), ("AC", monster.ac), ("Move", monster.move), ("Morale", monster.morale))


def _routine(routine: Routine) -> str:
    blows = ", ".join(
        " ".join(filter(None, (f"{blow.count} ×" if blow.count > 1 else "", blow.name, blow.damage, blow.effect)))
        for blow in routine.attacks
    )
    return ": ".join(filter(None, (routine.name, blows)))


def _rows(table: Table) -> Iterator[str]:
    if _is_list_of_things(table):
        headings = list(map(markup.plain, table.columns))
        for row in table.rows:
            headed = [(heading, cell.plain) for heading, cell in zip(headings, row.cells, strict=False)]
            yield " · ".join((row.key, *(f"{heading}: {text}" for heading, text in headed[1:] if text.strip("–— "))))
        return
    if len(table.columns) > 1 and not table.across:
        yield " · ".join(map(markup.plain, table.columns))
    for row in table.rows:
        cells = " · ".join(filter(None, (cell.plain for cell in row.cells)))
        yield f"{table.label(row)}: {cells}" if table.dice or row.chance is not None else cells
