"""Exactly what a limit states is read, in every format, and one more is refused."""

import json
import sys

import pytest

from tableside.exchange import ExchangeError, read_tables


def lines(head, pattern, rows, foot=""):
    return head + "".join(pattern.format(n=n, text=text) for n, text in enumerate(rows, 1)) + foot


def numbered(rows, record):
    return [record(n, text) for n, text in enumerate(rows, 1)]


# Each writes one table with a title and headings, from its rows' texts.
FORMATS = {
    "csv": lambda rows: lines(f"Finds,\nd{len(rows)},Find\n", "{n},{text}\n", rows),
    "tsv": lambda rows: lines(f"1d{len(rows)}\tFind\n", "{n}\t{text}\n", rows),
    "paste": lambda rows: lines(f"Finds\n1d{len(rows)} Find\n", "{n} {text}\n", rows),
    "list": lambda rows: lines("Finds:\n", "- {text}\n", rows),
    "markdown": lambda rows: lines(f"# Finds\n\n| 1d{len(rows)} | Find |\n|--|--|\n", "| {n} | {text} |\n", rows),
    "html": lambda rows: lines(
        f"<table><caption>Finds</caption><tr><th>d{len(rows)}<th>Find", "<tr><td>{n}<td>{text}", rows
    ),
    "html column": lambda rows: lines("<table><tr><th>Find", "<tr><td>{text}", rows),
    "roll20": lambda rows: lines(
        "!import-table --Finds --show\n", "!import-table-item --Finds --{text} --1 --\n", rows
    ),
    "toml": lambda rows: lines(
        f'[finds]\ntitle = "Finds"\ndice = "1d{len(rows)}"\nrows = [\n',
        '{{roll = "{n}", text = "{text}"}},\n',
        rows,
        "]",
    ),
    "foundry": lambda rows: json.dumps(
        {
            "name": "range",
            "formula": f"1d{len(rows)}",
            "results": numbered(rows, lambda n, text: {"type": 0, "text": text, "range": [n, n]}),
        }
    ),
    "5etools": lambda rows: json.dumps(
        {"table": [{"name": "Finds", "colLabels": [f"d{len(rows)}", "Find"], "rows": numbered(rows, lambda *row: row)}]}
    ),
    "json": lambda rows: json.dumps({"Finds": rows}),
}


def lower(monkeypatch, limit, to):
    """At its full size, a limit takes seconds to reach."""
    for name, module in list(sys.modules.items()):
        if name.startswith("tableside.exchange") and hasattr(module, limit):
            monkeypatch.setattr(module, limit, to)


@pytest.mark.parametrize(("name", "most"), [("csv", 50_000), *((name, 50) for name in FORMATS)])
def test_rows(monkeypatch, name, most):
    if most < 50_000:
        lower(monkeypatch, "MAX_ROWS", most)
    (table,) = read_tables(FORMATS[name](["Rope"] * most)).tables
    assert len(table.rows) == most
    with pytest.raises(ExchangeError, match=f"more than {most:,} rows"):
        read_tables(FORMATS[name](["Rope"] * (most + 1)))


@pytest.mark.parametrize("write", FORMATS.values(), ids=FORMATS)
def test_characters_in_a_cell(write):
    (table,) = read_tables(write(["Rope", "Oil", "A" * 20_000])).tables
    assert len(table.rows[-1].cells[0].text) == 20_000
    with pytest.raises(ExchangeError, match="more than 20,000 characters"):
        read_tables(write(["Rope", "Oil", "A" * 20_001]))


@pytest.mark.parametrize("name", ["paste", "markdown", "csv"])
def test_tables(name):
    one = FORMATS[name](["Rope", "Oil"]) + "\n"
    assert len(read_tables(one * 2_000).tables) == 2_000
    with pytest.raises(ExchangeError, match="more than 2,000 tables"):
        read_tables(one * 2_001)


def sheet(rows, columns, padding=""):
    return lines(f"d{rows}" + ",Find" * columns + f"{padding}\n", "{n}{text}\n", [",Rope" * columns + padding] * rows)


def test_cells(monkeypatch):
    lower(monkeypatch, "MAX_CELLS", 500)
    (table,) = read_tables(sheet(50, 10)).tables
    assert (len(table.rows), len(table.columns)) == (50, 10)
    with pytest.raises(ExchangeError, match="more than 500 cells"):
        read_tables(sheet(50, 10) + "\nd2,Other\n1-2,Oil\n")


@pytest.mark.parametrize("padding", ["", ",,,"])
def test_columns_with_that_of_the_rolls(padding):
    assert len(read_tables(sheet(2, 199, padding)).tables[0].columns) == 199
    with pytest.raises(ExchangeError, match="more than 200 columns"):
        read_tables(sheet(2, 200, padding))


@pytest.mark.parametrize("end", ["", "\n"])
def test_lines(end):
    (table,) = read_tables("\n" * 199_998 + "1 Rope\n2 Oil" + end).tables
    assert [row.key for row in table.rows] == ["Rope", "Oil"]
    with pytest.raises(ExchangeError, match="more than 200,000 lines"):
        read_tables("\n" * 199_999 + "1 Rope\n2 Oil" + end)
