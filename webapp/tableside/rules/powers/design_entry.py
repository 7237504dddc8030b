"""A design as an entry of pack `my`.

The entry carries the design's file, so the design goes wherever the entry does: into a backup, an export or a link.
Its facts, routines and text say the same in the keys that any monster has, for search and for other tools' formats.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from tableside.content import markup
from tableside.content._own import own_id
from tableside.content.entries import DESIGN_FILE, Attack, Entry, Monster, Routine
from tableside.rules.in_force import RuleError
from tableside.rules.powers import book
from tableside.rules.powers.bill import Bill, bill_for
from tableside.rules.powers.design_reading import MAX_CHARACTERS, read_design
from tableside.rules.powers.design_writing import write_design
from tableside.rules.powers.stat_block import StatBlock, Strike, stat_block


def entry_for(bill: Bill, slug: str) -> Monster:
    block, text = stat_block(bill), write_design(bill.self_contained)
    if len(text) > MAX_CHARACTERS:
        raise RuleError(
            f"{block.name} would be too large to open again: its file may have {MAX_CHARACTERS:,} characters."
        )
    facts = {
        "Body": block.body,
        "Statistics": ", ".join(f"{name.capitalize()} {value}" for name, value in block.statistics.items()),
        **block.facts,
        "Cost": bill.summary.capitalize(),
    }
    return Monster(
        id=own_id(slug),
        title=block.name,
        facts={label: markup.escape(value) for label, value in facts.items()},
        routines=tuple(map(_routine, block.strikes)),
        text="\n\n".join(filter(None, _paragraphs(bill, block))),
        figures={DESIGN_FILE: text},
        see=(book.rule_id(bill.design.body),),
    )


def _routine(strike: Strike) -> Routine:
    """Return a strike as a monster's routine. Its dice go in `effect`, since `damage` is for the d20 games' attacks."""
    harms = "".join(f"{harm.dice} {harm.type}. " for harm in strike.harms)
    return Routine((Attack(strike.name, effect=markup.escape(harms + strike.summary)),))


def _paragraphs(bill: Bill, block: StatBlock) -> Iterator[str]:
    traits = (f"{trait.name}: {trait.text}" if trait.text else trait.name for trait in block.traits)
    yield "\n".join(f"- {markup.escape(trait)}" for trait in traits)
    yield markup.escape(bill.design.notes)
    yield from (markup.escape(f"Overruled. {breach}") for breach in bill.overruled)
    if table := block.hit_table:
        if bill.design.hits:
            rows = (f"- {table.label(row)} " + " ".join(cell.text for cell in row.cells) for row in table.rows)
            yield "\n".join(["## Hit location", *map(str.rstrip, rows)])
        else:
            yield f"Hits on it are rolled on {markup.link(table.id, table.title)}."


def bill_of(entry: Entry) -> Bill:
    """The entry's design, priced with the figures that it carries."""
    if not entry.designed:
        raise RuleError(f"{entry.title} was not made in the monster designer.")
    return _bill(entry.phrase(DESIGN_FILE))


@lru_cache(maxsize=32)
def _bill(text: str) -> Bill:
    return bill_for(read_design(text))
