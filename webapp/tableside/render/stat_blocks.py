"""A designed monster's stat block and bill as HTML."""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import Markup

from tableside.campaign.wounds import Wound
from tableside.content import markup
from tableside.content.entries import Entry
from tableside.errors import TablesideError
from tableside.render.engine import render
from tableside.rules.powers.bill import Bill
from tableside.rules.powers.costs import summed
from tableside.rules.powers.design_entry import bill_of
from tableside.rules.powers.hits import hit_table_faults
from tableside.rules.powers.stat_block import stat_block
from tableside.rules.words import mixed


def block_html(bill: Bill, entry_id: str, wounds: Sequence[Wound] = ()) -> Markup:
    return render(
        "designer/block.html",
        bill=bill,
        block=stat_block(bill, hit_table_id=entry_id),
        faults=hit_table_faults(bill.design.hits),
        entry_id=entry_id,
        wounds=wounds,
        literal=markup.escape,
    )


def bill_html(bill: Bill, *, editable: bool = False) -> Markup:
    return render("designer/bill.html", bill=bill, editable=editable, mixed=mixed, summed=summed)


def entry_block_html(entry: Entry) -> Markup | None:
    """Render a designed monster's stat block and bill.

    Return None if its design cannot be read, as when a newer Tableside wrote it. The entry's own facts and text are
    then shown.
    """
    try:
        bill = bill_of(entry)
    except TablesideError:
        return None
    return render("designer/entry.html", bill=bill, block=block_html(bill, entry.id), lines=bill_html(bill))
