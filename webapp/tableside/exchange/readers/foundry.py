"""Foundry VTT's RollTable, from version 0.6 to 13."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from tableside.exchange.drafts import Draft, DraftRow, Link, Part, Quantity, Report, Words, join, quoted, words
from tableside.exchange.readers import _notations, headings, keys
from tableside.exchange.readers.html import text_of
from tableside.exchange.readers.json_text import Object, Parsed, listed, mapping, string, whole

_ENRICHED = re.compile(
    r"(?:@|&(?:amp;)?)(?P<kind>[A-Z]\w{1,20})\[(?P<target>[^\[\]]++)\](?:\{(?P<label>[^{}]*+)\})?"
    r"|\[\[(?P<command>/\w++ )?(?P<formula>(?:[^\[\]]++|\[[^\[\]]*+\]|(?!))++)\]\](?:\{(?P<caption>[^{}]*+)\})?"
)
_PARAGRAPH = re.compile(r"</(?:p|li|div|h\d)>|<br ?/?>", re.IGNORECASE)
_TABLE_PACK = re.compile(r"table|oracle", re.IGNORECASE)
_OTHER_DOCUMENT = re.compile(r"\b(?:Actor|Item|JournalEntry|Scene|Macro|Playlist|Cards)\b")
_BOOKKEEPING = {"_id", "drawn", "rangeL", "resultId", "documentId", "documentUuid", "documentCollection", "collection"}
_FIELDS = {"id", "type", "text", "name", "description", "img", "weight", "range", "flags"}


def is_table(item: Object) -> bool:
    """Whether an object is a Foundry table. Hand-written tables also have `results`, but with other fields."""
    results = _results(item)
    if results is None or not ("name" in item or "formula" in item):
        return False
    fields = {key for result in results for key in mapping(result)}
    is_document = item.keys() & {"formula", "_id", "_key"} or {"type", "range"} <= fields
    return bool("displayRoll" in item or fields & _BOOKKEEPING or (is_document and fields <= _FIELDS))


def _gather(values: list[Any], parsed: Parsed, report: Report) -> bool:
    """Put each result of an unpacked compendium in the table that lists its id. Return whether this is a compendium.

    The documents come singly, in a list, or under their keys in the database.
    """
    documents: list[tuple[str, Object]] = []
    for value in values:
        keyed = [(key, inner) for key, inner in mapping(value).items() if key.startswith("!")]
        for key, document in keyed or [("", inner) for inner in listed(value) or [value]]:
            documents.append((key or string(mapping(document).get("_key")), mapping(document)))
    # A copy of a table has results with the same ids, so a key, which also names the table, is the surer.
    results = {
        key.removeprefix("!tables.results!") or string(document.get("_id")): document
        for key, document in documents
        if key.startswith("!tables.results!") or (not key and "range" in document and "_id" in document)
    }
    for key, table in documents:
        table_id = key.rpartition("!")[2] or string(table.get("_id"))
        for at, result in enumerate(listed(table.get("results"))):
            if isinstance(result, str):
                table["results"][at] = results.pop(f"{table_id}.{result}", None) or results.pop(result, None) or result
    if results:
        more = f", as were {len(results) - 1:,} more" if len(results) > 1 else ""
        cause = f"this result belongs to no table in the file, and was left out{more}."
        report.warn(parsed.place(next(iter(results.values()))), cause)
    return any(key.startswith("!") or {"_id", "sorting", "type"} <= each.keys() for key, each in documents)


def _results(table: Object) -> list[object] | None:
    """Return a table's results, or None if it has none. Foundry's Roll Table Importer keeps them under `entries`."""
    if isinstance(table.get("results"), list):
        return listed(table["results"])
    entries = listed(table.get("entries"))
    return entries if entries and {"range", "text"} <= mapping(entries[0]).keys() else None


def read(table: Object, parsed: Parsed, report: Report) -> Draft:
    place = parsed.place(table)
    formula = _notations.from_foundry(string(table.get("formula")).strip())
    draft = Draft(place, words(string(table.get("name"))).plain, sure_of_dice=True, several=True)
    draft.dice = headings.dice_in(formula) if re.fullmatch(r"\d*[dD][\d%]+", formula) else formula
    flags = mapping(table.get("flags"))
    # An export gets a new id, while links in other files still hold the one that it had.
    stats = mapping(table.get("_stats"))
    origins = [mapping(flags.get("core")).get("sourceId"), stats.get("compendiumSource")]
    origins.append(mapping(stats.get("exportSource")).get("uuid"))
    draft.names = [string(name).rpartition(".")[2] for name in (table.get("_id"), *origins) if name]
    draft.notes = [words(*_parts(line)) for line in _PARAGRAPH.split(string(table.get("description")))]
    if table.get("replacement") is False:
        report.warn(place, "Foundry draws each of these rows only once. Here a row can come up again.")

    results = []
    for number, result in enumerate(_results(table) or [], 1):
        report.count_row()
        here = f"{parsed.place(result)}, result {number}"
        if isinstance(result, dict):
            results.append(result)
            draft.rows.append(DraftRow(here, [_content(result)]))
        elif isinstance(result, str) and ("_key" in table or ("_id" in table and re.fullmatch(r"[^\W_]{16}", result))):
            cause = "the table lists the ids of results that are not in this file, so they were left out."
            report.warn(place, f"{cause} Export it from Foundry with Export Data.")
        else:
            results.append({})
            draft.rows.append(DraftRow(here, [words(*_parts(string(result)))]))
    if any(mapping(system).get("treasure") is True for system in flags.values()):
        _set_chances(draft, results, report)
    else:
        _set_ranges(draft, results, report)
    return draft


def _set_chances(draft: Draft, results: list[Object], report: Report) -> None:
    """Give each row its weight as its own percentage chance, as in a treasure table of the game system `ose`."""
    draft.rolled, draft.dice, draft.several = False, "", False
    for row, result in zip(draft.rows, results, strict=True):
        weight = whole(result.get("weight"))
        row.chance = 100 if weight is None else min(max(weight, 0), 100)
        if row.chance != weight:
            report.warn(row.place, f"the chance is not a whole number from 0 to 100, and was read as {row.chance}%.")


def _set_ranges(draft: Draft, results: list[Object], report: Report) -> None:
    ranges = [_range(result) for result in results]
    if not any(ranges):
        formula = draft.dice
        draft.weigh([max(whole(result.get("weight")) or 1, 1) for result in results])
        if results and formula != draft.dice:
            report.warn(draft.place, f"the results have no ranges, so their weights share out {draft.dice}.")
        return
    kept = []
    for row, bounds in zip(draft.rows, ranges, strict=True):
        if bounds:
            row.low, row.high = min(bounds), max(bounds)
            if bounds[0] > bounds[1]:
                report.warn(row.place, f"the range runs backwards, and was read as {row.low} to {row.high}.")
            kept.append(row)
        else:
            report.warn(row.place, f"{quoted(row.cells[0].plain)} has no range, and was kept as a note.")
            draft.notes.append(row.cells[0])
    draft.rows = kept


def _range(result: Object) -> tuple[int, int] | None:
    written = result.get("range")
    if isinstance(written, str | int):
        written = list(next(iter(keys.spans_in(str(written))), ()))
    bounds = map(whole, listed(written) or [result.get("rangeL"), result.get("rangeH")])
    numbers = [bound for bound in bounds if bound is not None]
    return (numbers[0], numbers[-1]) if numbers else None


def _content(result: Object) -> Words:
    """Return a result's words. Up to version 12 they are in `text`, and from 13 in `name` and `description`."""
    name = words(*_parts(string(result.get("name"))))
    body = words(*_parts(string(result.get("description")) or string(result.get("text"))))
    if name.plain == body.plain:
        name = words("")
    uuid = string(result.get("documentUuid"))
    collection = string(result.get("documentCollection") or result.get("collection"))
    target = uuid.rpartition(".")[2] or string(result.get("documentId") or result.get("resultId"))
    source = uuid or collection
    if source and result.get("type") not in (0, "0", "text") and not _OTHER_DOCUMENT.search(source):
        label = name.plain or body.plain or target
        link = Link((target, label), label, to_table=bool(_TABLE_PACK.search(source)), in_place=not (name and body))
        name, body = words(link), body if name else name
    return join((name, body), ": ")


def _parts(text: str) -> Iterator[Part]:
    """Yield the text, links and inline rolls of Foundry's HTML.

    Links and rolls are found before tags are dropped, since Foundry finds none that a tag interrupts.
    """
    done = 0
    for found in _ENRICHED.finditer(text):
        yield text_of(text[done : found.start()])
        done = found.end()
        if found["formula"]:
            formula = found["formula"].partition("#")[0].strip()
            if found["caption"]:
                caption = text_of(found["caption"])
                yield caption if formula in caption else f"{caption} ({formula})"
            else:
                yield formula if found["command"] else Quantity(_notations.from_foundry(formula))
            continue
        source = f"{found['kind']}.{found['target']}"
        target = found["target"].rpartition(".")[2] if found["kind"] != "RollTable" else found["target"]
        label = text_of(found["label"] or target)
        if found["kind"] != "RollTable" and _OTHER_DOCUMENT.search(source):
            yield label
        else:
            yield Link((target, label), label, to_table=bool(_TABLE_PACK.search(source)))
    yield text_of(text[done:])
