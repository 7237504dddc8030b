"""Finds the tables in JSON or YAML, whichever tool wrote it and however deep it put them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tableside.content import spans
from tableside.exchange.drafts import Draft, DraftRow, Report, words
from tableside.exchange.limits import MAX_COLUMNS, ExchangeError, at_most
from tableside.exchange.readers import _data, _tracery, fivetools, foundry, json_text
from tableside.exchange.readers.json_text import Object, Parsed, listed, mapping, string, whole


def read(text: str, report: Report) -> tuple[str, list[Draft]]:
    """The format's id, and the tables."""
    return _read_values(json_text.parse(text, report), "json", report)


def _read_values(parsed: Parsed, language: str, report: Report) -> tuple[str, list[Draft]]:
    """As `read`, for JSON or YAML that is already parsed. `language` is the format of data that no tool wrote."""
    values = _live_records(parsed.values)
    is_compendium = foundry._gather(values, parsed, report)
    others: list[Object] = []
    found = list(_tables(values, "", parsed, report, others))
    if found:
        for other in others:
            report.warn(
                parsed.place(other), "these rows are not laid out as the file's other tables are, and were left out."
            )
        return found[0][0], [draft for _, draft in found]
    if is_compendium:
        return "foundry", []
    if len(values) == 1 and _tracery.is_grammar(mapping(values[0])):
        return "tracery", _tracery.read(values[0], parsed, report)
    return language, _data.read(values, parsed, report)


def _live_records(values: list[Any]) -> list[Any]:
    """Return the records that are still in force. In a Foundry .db file, a later line replaces or deletes by id."""
    ids = (string(mapping(value).get("_key") or mapping(value).get("_id")) for value in values)
    latest = {name or at: values[at] for at, name in enumerate(ids)}
    return [value for value in latest.values() if not mapping(value).get("$$deleted")]


def _tables(
    value: object, name: str, parsed: Parsed, report: Report, others: list[Object]
) -> Iterator[tuple[str, Draft]]:
    """The tables that a tool wrote. Any other object that has rows is added to `others`."""
    if isinstance(value, list):
        for inner in value:
            if isinstance(inner, list | dict):
                yield from _tables(inner, name, parsed, report, others)
    elif isinstance(value, dict):
        if foundry.is_table(value):
            report.count_table()
            yield "foundry", foundry.read(value, parsed, report)
        elif "columns" in value and any("cells" in mapping(row) for row in listed(value.get("rows"))[:1]):
            report.count_table()
            yield "json", _ours(value, parsed, report)
        elif fivetools.is_table(value):
            yield from (("5etools", draft) for draft in fivetools.read(value, name, parsed, report))
        else:
            others += [value] if listed(value.get("rows") or value.get("results")) else []
            yield from _tables(list(value.values()), string(value.get("name")) or name, parsed, report, others)


def _ours(table: Object, parsed: Parsed, report: Report) -> Draft:
    """Read a table in the JSON that `tableside convert --to json` writes."""
    draft = Draft(parsed.place(table), words(string(table.get("title"))).plain, string(table.get("dice")))
    draft.columns = [words(string(column)).plain for column in listed(table["columns"])]
    draft.rolled, draft.sure_of_dice, draft.several = bool(draft.dice), True, table.get("several") is True
    draft.across, draft.names = string(table.get("across")), [string(table.get("id"))]
    draft.notes = [words(line) for line in string(table.get("notes")).split("\n\n")]
    for row in map(mapping, table["rows"]):
        cells = [words(string(cell)) for cell in listed(row.get("cells")) or [row.get("text")]]
        if row.get("then"):
            report.warn(draft.place, "this JSON does not keep follow-up rolls. Convert to TOML to keep them.")
        at_most(max(len(cells), len(draft.columns)), MAX_COLUMNS, "columns")
        report.count_row(len(cells))
        low, high, chance = (whole(row.get(key)) for key in ("low", "high", "chance"))
        ordered = low is None or high is None or low <= high
        if (draft.rolled and not (ordered and (low, high) != (None, None))) or not 0 <= (chance or 0) <= 100:
            cause = "it needs its low and high rolls, in that order, or else a chance from 0 to 100"
            raise ExchangeError(f"the row on {parsed.place(row)} cannot be read: {cause}.")
        draft.rows.append(DraftRow(parsed.place(row), cells, low, high, chance))
    if draft.across and not all(map(spans.read_span, draft.columns)):
        raise ExchangeError(f"the grid on {draft.place} needs a range, such as 1-2, as each column's heading.")
    return draft
