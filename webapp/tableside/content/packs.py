"""Loading the pack folders: reading their files, and completing entries from other entries."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from tableside.content import _effect_reading, markup, reading
from tableside.content._appearing import with_appearing
from tableside.content.describing import STATISTICS
from tableside.content.entries import ContentError, Credit, Entry, Pack
from tableside.content.fields import Fields
from tableside.content.tables import Table
from tableside.content.texts import map_texts

Body = dict[str, Any]
_OWN_WORK = ("aliases", "see", "shows", "differs", "marks", "tags", "figures", "kind", "section")
# These say again, as data, what the entry's facts and text say. So they need no mark of their own.
_RESTATED = frozenset(_effect_reading.KEYS) - {"routines"}


def packs_folder() -> Path:
    """Inside the package once installed, and `tables/` in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "packs" if (package / "packs").is_dir() else package.parent.parent / "tables"


def load_packs(folder: Path) -> tuple[list[Pack], list[Entry]]:
    """Every pack under a folder, in their order, and all of their entries."""
    packs = sorted(map(_read_pack, folder.glob("*/pack.toml")), key=lambda pack: (pack.order, pack.id))
    bodies: dict[str, tuple[Body, str]] = {}
    supplies = []
    for pack in packs:
        for path in sorted((folder / pack.id).glob("*.toml")):
            if path.name == "pack.toml":
                continue
            for slug, body in reading.bodies(_read_toml(path), f"{pack.id}/{path.name}"):
                entry_id, place = f"{pack.id}/{slug}", f"{pack.id}/{path.name}, [{slug}]"
                _word_appearing(body)
                if "supplies" in body:
                    supplies.append((body, place))
                elif entry_id in bodies:
                    raise ContentError(f"{place}: the id {entry_id} is already taken by {bodies[entry_id][1]}.")
                else:
                    bodies[entry_id] = body, place
    for body, place in supplies:
        target = body.pop("supplies")
        if target not in bodies:
            raise ContentError(f"{place}: it supplies {target}, and there is no such entry.")
        _supply(bodies[target][0], body, place)
    for body, place in bodies.values():
        if lender := body.pop("figures_from", None):
            body["figures"] = {**_lent_figures(body, lender, bodies, place), **body.get("figures", {})}
        if wanted := body.pop("rows_from", None):
            body |= _rows_of_entries(wanted, bodies, place)
    charts = {entry_id: body.pop("facts_from") for entry_id, (body, _) in bodies.items() if "facts_from" in body}
    entries = {entry_id: reading.read_entry(entry_id, body, place) for entry_id, (body, place) in bodies.items()}
    for part in list(reading.row_entries(entries.values())):
        if entries.setdefault(part.id, part) is not part:
            raise ContentError(f"{part.part_of}: its row takes the id {part.id}, which is already taken.")
    for entry_id, tables in charts.items():
        for table_id in [tables] if isinstance(tables, str) else tables:
            entries[entry_id] = _with_facts_from(entries[entry_id], table_id, entries)
    titles = {entry.id: entry.title for entry in entries.values()}
    return packs, [map_texts(entry, lambda text: markup.label_links(text, titles.get)) for entry in entries.values()]


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise ContentError(f"{path.parent.name}/{path.name} is not valid TOML: {error}.") from None


def _read_pack(path: Path) -> Pack:
    fields = Fields(_read_toml(path), f"{path.parent.name}/pack.toml")
    fields.whole("format")
    notice = fields.text("notice")
    pack = Pack(
        id=path.parent.name,
        name=fields.text("name", required=True),
        title=fields.text("title", required=True),
        about=fields.text("about"),
        order=fields.whole("order") or 100,
        apart=fields.flag("apart"),
        sections=fields.texts("sections"),
        credits=tuple(map(_read_credit, fields.each("credits"))),
        notice=(path.parent / notice).read_text(encoding="utf-8") if notice else "",
    )
    fields.finish()
    return pack


def _word_appearing(body: Body) -> None:
    """Add the facts "Number appearing" and "Treasure" to an entry's keys, worded from its figures.

    This runs before one entry supplies another, so that these facts are marked with the source of their figures.
    """
    figures = body.get("figures")
    if isinstance(figures, dict) and figures.keys() & {"appearing", "appearing_lair", "treasure"}:
        kinds = [routine["name"] for routine in body.get("routines", []) if "name" in routine]
        body["facts"] = with_appearing(body.get("facts", {}), figures, kinds)


def _read_credit(fields: Fields) -> Credit:
    return Credit(
        title=fields.text("title", required=True),
        by=fields.text("by"),
        licence=fields.text("licence"),
        address=fields.text("address"),
        licence_address=fields.text("licence_address"),
        names=fields.texts("names"),
    )


def _lent_figures(body: Body, lender: str, bodies: Mapping[str, tuple[Body, str]], place: str) -> Body:
    """Return the figures of the entry `lender` that `body` refers to as `$name`."""
    if lender not in bodies:
        raise ContentError(f"{place}: it takes figures from {lender}, and there is no such entry.")
    shown = set(re.findall(r"\$\+?(\w+)", repr(body)))
    return {name: figure for name, figure in bodies[lender][0].get("figures", {}).items() if name in shown}


def _rows_of_entries(wanted: Body, bodies: Mapping[str, tuple[Body, str]], place: str) -> Body:
    """Return the keys of a table with one equally likely row for each entry that has the `wanted` keys and values."""
    ids = [each for each, (body, _) in bodies.items() if all(body.get(key) == wanted[key] for key in wanted)]
    if not ids:
        raise ContentError(f"{place}: no entry fits its rows_from.")
    rows = [{"roll": str(roll), "text": f"[[{each}]]"} for roll, each in enumerate(ids, 1)]
    return {"kind": "table", "dice": f"1d{len(ids)}", "rows": rows}


def _supply(entry: Body, extra: Body, place: str) -> None:
    """Fill what `entry` lacks from `extra`.

    Each such field is marked with the source, unless `extra` marks it itself.
    """
    source = extra.pop("source", "")
    if not source:
        raise ContentError(f"{place}: source is needed, to say where the figures come from.")
    key = f"supplied-{len(entry.get('marks', [])) + 1}"
    marked = {name for mark in extra.get("marks", []) for name in mark.get("on", [])}
    filled: list[str] = []
    sign_placed = False
    for name, value in extra.items():
        if name == "text":
            sign_placed = "[^" not in value
            own = entry.get("text", "").strip()
            entry["text"] = f"{own}\n\n{value.strip()}{f'[^{key}]' if sign_placed else ''}"
        elif name == "routines":
            filled += _supply_routines(entry.setdefault("routines", []), value)
        elif isinstance(value, dict):
            new = {label: figure for label, figure in value.items() if label not in entry.get(name, {})}
            entry[name] = {**entry.get(name, {}), **new}
            filled += list(new) if name == "facts" else []
        elif isinstance(value, list):
            new_items = [item for item in value if item not in entry.get(name, [])]
            entry[name] = [*entry.get(name, []), *new_items]
            filled += [name] if new_items and name not in _OWN_WORK else []
        elif name not in entry and name not in _OWN_WORK:
            entry[name] = value
            filled.append(name)
    on = [name for name in dict.fromkeys(filled) if name not in marked | _RESTATED]
    if on or sign_placed:
        entry["marks"] = [*entry.get("marks", []), {"key": key, "kind": "supplied", "source": source, "on": on}]


def _supply_routines(routines: list[Body], extras: list[Body]) -> list[str]:
    filled = []
    for extra in extras:
        own = next((routine for routine in routines if routine.get("name") == extra.get("name")), None)
        if own is None:
            routines.append(own := {})
        new = {name: value for name, value in extra.items() if name not in own}
        own.update(new)
        filled += [name if name in STATISTICS else "routines" for name in new if name not in {"name", *_RESTATED}]
    return filled


def _with_facts_from(entry: Entry, table_id: str, entries: Mapping[str, Entry]) -> Entry:
    table = entries.get(table_id)
    rows = (
        [row for row in table.rows if entry.id in markup.links(row.cells[0].text)] if isinstance(table, Table) else []
    )
    if not isinstance(table, Table) or not rows:
        raise ContentError(f"{entry.id}: facts_from needs a table {table_id} with a row that starts [[{entry.id}]].")
    facts = {
        markup.plain(column): cell.text
        for column, cell in zip(table.columns[1:], rows[0].cells[1:], strict=True)
        if cell.plain.strip("–—- ")
    }
    placed = {key for text in facts.values() for key in markup.signs(text)} - {mark.key for mark in entry.marks}
    marks = (*entry.marks, *(mark for mark in table.marks if mark.key in placed))
    see = entry.see if table_id in entry.see else (*entry.see, table_id)
    if entry.kind == "monster":
        # Its own figures are the ones that a fight needs, so they stay first.
        facts = {**entry.facts, **facts}
    return replace(entry, facts={**facts, **entry.facts}, marks=marks, see=see)
