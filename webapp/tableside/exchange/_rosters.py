"""Reads a sheet that has a monster or a spell in each row."""

from __future__ import annotations

import re
from dataclasses import replace

from tableside.content import markup
from tableside.content._printed import labels, monsters, names, spells
from tableside.content._printed.labels import ATTACKS, DAMAGE, HD, HP, MOVE, SAVE, Label
from tableside.content._printed.runs import Field, Run
from tableside.exchange._mentions import Finds, Found
from tableside.exchange.drafts import _MARK, Draft, DraftRow, quoted, words
from tableside.exchange.limits import MAX_TABLES
from tableside.exchange.readers import dates

_NAME = re.compile(r"(?:(?:monster|creature|spell|npc)s?[ _]?)?(?:name|title)?|(?:wandering )?monster|beast|foe", re.I)
_TEXT = re.compile(r"desc(?:ription)?|notes?|text|details|comments?", re.IGNORECASE)
_SUM = re.compile(r"(?:grand |sub)?totals?:?|sum|average", re.IGNORECASE)
_NUMBER = re.compile(r"n(?:o\.?|umber)|#", re.IGNORECASE)
_APPEARING = next(each for each in labels.MONSTERS if each.name == "Number appearing")


def read(drafts: list[Draft], finds: Finds) -> list[Draft]:
    """Add the monsters and spells of any such sheet to `finds`, and return the drafts that remain tables.

    A sheet that has rolls stays a table too, with links to its monsters or spells.
    """
    return [draft for draft in drafts if not _is_roster(draft, finds) or draft.rolled]


def _is_roster(draft: Draft, finds: Finds) -> bool:
    for known, is_kind in ((labels.MONSTERS, monsters.is_monster), (labels.SPELLS, spells.is_spell)):
        columns = [_label(heading, known) for heading in draft.columns]
        headed = Run(fields=[Field(each, "") for each in columns if each.spelt])
        if not is_kind(headed) or (name := _name_column(draft, columns)) is None:
            continue
        kind, report = "monsters" if known is labels.MONSTERS else "spells", finds.report
        usual, other = f"{kind}, one in each row", "a table"
        if report._prefers("table", draft.place, usual=usual, other=other, quietly=True):
            return False
        if len(finds.mentions) + len(draft.rows) > MAX_TABLES:
            report.warn(draft.place, f"one file can give up to {MAX_TABLES:,} {kind}, so this is kept as a table.")
            return False
        _read_rows(draft, columns, name, finds, are_spells=kind == "spells")
        if not draft.rolled:
            report._unsay(draft.place, "look-up table")
            for note in filter(None, draft.notes):
                report._keep_text(draft.place, note)
        return True
    return False


def _label(heading: str, known: tuple[Label, ...]) -> Label:
    if known is labels.MONSTERS and _NUMBER.fullmatch(heading):
        return _APPEARING
    return labels.named(heading, known) or Label(_MARK.sub("", heading).replace(":", " ").strip(), "")


def _name_column(draft: Draft, columns: list[Label]) -> int | None:
    """Return the index of the column of names: the one with a heading such as `Name`, or else the first.

    None if that column is not mostly words, as in a class's table of levels.
    """
    free = [at for at, each in enumerate(columns) if not each.spelt and not _TEXT.fullmatch(each.name)]
    at = next((at for at in free if columns[at].name and _NAME.fullmatch(columns[at].name)), 0 if 0 in free else None)
    if at is None:
        return None
    worded = sum(bool(re.search(r"[^\W\d]{3}", _cell(row, at))) for row in draft.rows[:200])
    return at if 2 * worded > len(draft.rows[:200]) else None


def _cell(row: DraftRow, at: int) -> str:
    return row.cells[at].plain if at < len(row.cells) else ""


def _read_rows(draft: Draft, columns: list[Label], name: int, finds: Finds, *, are_spells: bool) -> None:
    rows = [(row, _run(row, columns, name)) for row in draft.rows]
    if not are_spells and not finds.ascending:
        finds.settle_scale(next((row.place for row, (run, _, _) in rows if monsters.is_ascending(run)), ""))
    for row, (run, text, doubts) in rows:
        title = _cell(row, name)
        if not title or not any(each.label.spelt for each in run.fields):
            said = "; ".join(filter(None, (cell.plain for cell in row.cells)))
            if not draft.rolled and said:
                finds.report.warn(
                    row.place, f"{quoted(said)} is no creature or spell with figures, and is kept as text."
                )
                finds.report._keep_text(row.place, words(said))
            continue
        if [cell.plain for cell in row.cells] == draft.columns:
            continue
        named = names.Named(title) if are_spells else names.in_title(title)
        entry = (
            spells.spell(run, title, draft.title, doubts)
            if are_spells
            else monsters.monster(run, named, doubts, ascending=finds.ascending)
        )
        bare = named.name
        mark = finds.add(Found(replace(entry, text=text), doubts, bare, bare), row.place)
        if row.cells[name].parts == (title,):
            row.cells[name] = words(title.replace(bare, bare + mark, 1))


def _run(row: DraftRow, columns: list[Label], name: int) -> tuple[Run, str, list[str]]:
    """A row's figures, its description, and what had to be guessed. A row of totals has none."""
    if _SUM.fullmatch(_cell(row, name)):
        return Run(), "", []
    fields: list[Field] = []
    text, doubts = [], []
    for at, label in enumerate(columns):
        value = re.sub(r"^(-?\d+)[.,]0$", r"\1", _cell(row, at))
        if at == name or not value:
            continue
        if _TEXT.fullmatch(label.name):
            text.append(markup.escape(value))
            continue
        if label in (HD, HP, ATTACKS, DAMAGE, _APPEARING) and (undated := _undated(value, label)):
            doubts.append(f"a spreadsheet made a date, {quoted(value)}, of the {label.name.lower()} {undated}.")
            value = undated
        if label in (ATTACKS, DAMAGE, MOVE, SAVE) and value.count(": ") > 1:
            doubts.append(f"the field {quoted(label.name)} has fields of its own, and is kept as a note.")
            label = Label(f"{label.name}, as written", "")
        is_taken = any(each.label == label for each in fields)
        fields.append(Field(Label(f"Column {at + 1}", "") if is_taken or not label.name else label, value))
    return Run(fields=fields), "\n\n".join(text), doubts


def _undated(value: str, label: Label) -> str:
    """Return the `1-6` or `1/2` that a spreadsheet turned into this date, or an empty string if it is no date."""
    if value.lower() in ("1-jan", "01-jan", "jan-01"):
        return "1-1"
    # `1/2` and `1/1/4` are as they were typed.
    ranges = dates.ranges_in(value) if re.search(r"[^\W\d]{3}|\d{4}", value) else []
    if not ranges:
        return ""
    return "1/2" if label == HD and ranges[0] == (1, 2) else f"{ranges[0][0]}-{ranges[0][1]}"
