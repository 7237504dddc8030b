"""Entries from the mappings of our TOML format, which docs/packs.md describes. `writing` is the inverse."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from tableside.content import _effect_reading, markup
from tableside.content._effects import Defences
from tableside.content._item_facts import with_worded
from tableside.content.describing import _CATEGORIES, _USERS
from tableside.content.entries import (
    Attack,
    ContentError,
    Entry,
    Figure,
    Item,
    Mark,
    Monster,
    Provenance,
    Routine,
    Rule,
    Scale,
    Spell,
    Switch,
    Trick,
)
from tableside.content.fields import Fields
from tableside.content.reading_tables import checked_dice, table_fields
from tableside.content.tables import Table
from tableside.content.texts import _signs, map_texts

FORMAT = 2
KINDS: dict[str, type[Entry]] = {kind.kind: kind for kind in (Table, Rule, Spell, Monster, Item, Trick)}
_FILE_KEYS = ("format", "kind", "section", "category", "marks", "see")
# "Every $minutes minute" reads "every minute" when the figure is 1.
_EVERY_ONE = re.compile(r"\b([Ee]very) 1(?= (?:round|turn|second|minute|hour|day|week)\b)")


def bodies(data: Mapping[str, object], place: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each entry's slug and keys, with the file's defaults put in, and the file's lists added to its own."""
    top: dict[str, Any] = {key: data[key] for key in _FILE_KEYS if key in data and not isinstance(data[key], Mapping)}
    version = Fields({"format": top.pop("format", FORMAT)}, place).whole("format") or FORMAT
    if version > FORMAT:
        raise ContentError(f"{place} is in format {version}, and this Tableside reads up to {FORMAT}. Update it.")
    for slug, body in data.items():
        if isinstance(body, Mapping):
            joined = {key: [*body[key], *top[key]] for key in top if type(top[key]) is type(body.get(key)) is list}
            yield slug, {**top, **({"kind": "table"} if "rows" in body else {}), **body, **joined}
        elif slug not in _FILE_KEYS:
            raise ContentError(f"{place}: {slug!r} stands outside any entry. Start an entry with a line like [gems].")


def read_entry(entry_id: str, body: object, place: str = "") -> Entry:
    """One entry from its keys."""
    fields = Fields(body, place or entry_id)
    if not re.fullmatch(markup.ID, entry_id):
        fields.fail("an id may hold only small letters, digits and hyphens")
    kind = fields.text("kind", "table" if "rows" in fields else "rule")
    if kind not in KINDS:
        fields.fail(f"the kind {kind!r} is none of {', '.join(KINDS)}")
    readers = {"table": table_fields, "spell": _spell_fields, "monster": _monster_fields, "item": _item_fields}
    special = readers.get(kind)
    common = _common_fields(fields)
    fields._rewrite(_effect_reading.KEYS, lambda value: _effect_reading.with_figures(value, common["figures"]))
    common["effects"] = _effect_reading.read_effects(fields)
    entry = KINDS[kind](id=entry_id, **common, **(special(fields, entry_id) if special else {}))
    fields.finish()
    if isinstance(entry, Item):
        entry = with_worded(entry)
    if not entry.figures:
        return entry
    entry = replace(entry, facts={_with_figures(label, entry.figures): text for label, text in entry.facts.items()})
    return map_texts(entry, lambda text: _with_figures(text, entry.figures))


def row_entries(entries: Iterable[Entry]) -> Iterator[Table]:
    """Yield a one-row table for each row that has an id of its own.

    Each has the marks placed in its cells, and those that apply to the whole table.
    """
    for table in entries:
        if isinstance(table, Table) and any(row.entry for row in table.rows):
            signed = _signs(table)
            whole = {mark.key for mark in table.marks if not mark.on and mark.key not in signed}
            for row in table.rows:
                if row.entry:
                    placed = whole | {key for cell in row.cells for key in markup.signs(cell.text)}
                    yield replace(
                        table,
                        id=row.entry,
                        title=row.title or f"{table.title} {row.key}",
                        rows=(replace(row, entry="", title=""),),
                        marks=tuple(mark for mark in table.marks if mark.key in placed),
                        part_of=table.id,
                        **_NOT_INHERITED,
                    )


_NOT_INHERITED: dict[str, Any] = {"number": "", "text": "", "facts": {}} | dict.fromkeys(
    ("aliases", "switches", "shows", "see", "changes", "differs"), ()
)


def _common_fields(fields: Fields) -> dict[str, Any]:
    return {
        "title": fields.text("title", required=True),
        **{key: fields.text(key) for key in ("section", "number", "lines")},
        "text": fields.text("text").strip(),
        "facts": fields.named_texts("facts"),
        "figures": {name: _figure(value, name, fields) for name, value in fields.mapping("figures").items()},
        "marks": tuple(_mark(mark, number) for number, mark in enumerate(fields.each("marks"), 1)),
        "switches": tuple(map(_switch, fields.each("switches"))),
        **{key: fields.texts(key) for key in ("aliases", "shows", "see", "changes", "differs")},
    }


def _figure(value: object, name: str, fields: Fields) -> Figure:
    return value if type(value) is int else fields.as_text(value, f"figures.{name}")


def _with_figures(text: str, figures: Mapping[str, Figure]) -> str:
    def shown(match: re.Match[str]) -> str:
        value = figures.get(match[2])
        if value is None:
            return match[0]
        if isinstance(value, str):
            return f"+{value}" if match[1] and value[:1] not in "+-−" else value
        if match[1] or value < 0:
            return markup.signed(value)
        return f"{value:,}" if value >= 1000 else str(value)

    if "$" not in text:
        return text
    return _EVERY_ONE.sub(r"\1", re.sub(r"\$(\+?)([A-Za-z_]\w*)", shown, text))


def _mark(fields: Fields, number: int) -> Mark:
    name = fields.text("kind", required=True)
    if name not in list(Provenance):
        fields.fail(f"the kind {name!r} is none of {', '.join(Provenance)}")
    kind = Provenance(name)
    return Mark(
        key=fields.text("key", f"{kind}-{number}"),
        kind=kind,
        note=fields.text("note", required=kind is not Provenance.SUPPLIED),
        printed=fields.text("printed", required=kind is Provenance.CORRECTED),
        source=fields.text("source", required=kind is Provenance.SUPPLIED),
        on=fields.texts("on"),
        errata=fields.texts("errata"),
    )


def _switch(fields: Fields) -> Switch:
    switch = Switch(
        fields.text("id", required=True), fields.text("title", required=True), fields.named_texts("choices")
    )
    if len(switch.choices) < 2:
        fields.fail("a switch needs at least two choices")
    return switch


def _spell_fields(fields: Fields, _entry_id: str) -> dict[str, Any]:
    scales = tuple(
        Scale(
            label=scale.text("label", required=True),
            text=scale.text("text", required=True),
            roll=scale.text("roll"),
            times=scale.text("times", "1"),
            from_level=scale.whole("from_level") or 1,
            to_level=scale.whole("to_level"),
        )
        for scale in fields.each("scales")
    )
    texts = {key: fields.text(key) for key in ("caster", "range", "duration")}
    lasts = _effect_reading.read_key(fields, "lasts")
    return {**texts, "level": fields.whole("level"), "scales": scales, "lasts": lasts}


def _item_fields(fields: Fields, _entry_id: str) -> dict[str, Any]:
    category, users = fields.text("category", Item.category), fields.texts("users")
    if category not in _CATEGORIES:
        fields.fail(f"the category {category!r} is none of {', '.join(_CATEGORIES)}")
    for user in users:
        if user not in _USERS:
            fields.fail(f"the user {user!r} is none of {', '.join(_USERS)}")
    return {"category": category, "users": users, "cursed": fields.flag("cursed"), "charges": fields.text("charges")}


def _statistics(fields: Fields) -> dict[str, Any]:
    texts = {key: fields.text(key) for key in ("hd", "move", "save_as")}
    defences = _effect_reading.read_record(Defences, fields)
    return {**texts, "ac": fields.whole("ac"), "morale": fields.whole("morale"), "defences": defences}


def _monster_fields(fields: Fields, _entry_id: str) -> dict[str, Any]:
    routines = tuple(
        Routine(tuple(map(_attack, routine.each("attacks"))), routine.text("name"), **_statistics(routine))
        for routine in fields.each("routines")
    )
    lists = {key: fields.texts(key) for key in ("specials", "tags")}
    return {**_statistics(fields), **lists, "routines": routines}


def _attack(fields: Fields) -> Attack:
    count = fields.whole("count")
    if count is not None and not 1 <= count <= 100:
        fields.fail(f"count must be from 1 to 100, not {count}")
    return Attack(
        name=fields.text("name", required=True),
        count=count or 1,
        damage=checked_dice(fields, "damage"),
        effect=fields.text("effect"),
        weapon=fields.flag("weapon"),
    )
