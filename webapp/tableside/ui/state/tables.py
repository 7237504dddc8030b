"""The table browser's filters."""

from __future__ import annotations

from collections.abc import Iterator

from tableside.content.sieve import IN_THE_TEXT, EntryWords, Sieve
from tableside.content.tables import Table
from tableside.render.listings import Listed, TableListing
from tableside.ui.session import Session
from tableside.ui.state.browser import BrowserState, Found, menu

_USES = {"": "Any", "roll": "To roll on", "look-up": "To look up"}


class TablesState(BrowserState[Table]):
    """The user's tables are listed by their outlines, and only those on the page are read."""

    filters = (*BrowserState.filters, "use")

    use = menu()

    def __init__(self, session: Session) -> None:
        super().__init__(session, TableListing())
        self._shown: dict[Listed[Table], Listed[Table]] = {}

    def _narrow(self, rows: list[Listed[Table]]) -> list[Listed[Table]]:
        return [
            row
            for row in rows
            if self.use in ("", "roll" if row.entry.rollable or row.entry.rolls_by_row else "look-up")
        ]

    def _ranks(self, rows: list[Listed[Table]], sieve: Sieve) -> dict[Listed[Table], int]:
        """Rank the rows, asking the search index about the cells of the user's tables, which their outlines lack."""
        ranks, having = super()._ranks(rows, sieve), self.session.own_index.having(self.text)
        return {
            row: ranks.get(row, IN_THE_TEXT)
            for row in rows
            if row in ranks or (not row.entry.rows and row.entry.id in having)
        }

    def found(self) -> list[Found[Table]]:
        """Return the rows that pass the filters, with the first `limit` as whole tables and not outlines."""
        found, shown = iter(super().found()), list[Found[Table]]()
        before, self._shown = self._shown, {}
        while len(shown) < self.limit and (each := next(found, None)):
            if whole := before.get(each.row) or self._whole(each.row):
                self._shown[each.row] = whole
                shown.append(each._replace(row=whole))
        return [*shown, *found]

    def _whole(self, row: Listed[Table]) -> Listed[Table] | None:
        if row.entry.rows:
            return row
        table = self.session.library.get(row.entry.id)
        return Listed(table, EntryWords(table)) if isinstance(table, Table) else None

    def prepared(self) -> Iterator[Listed[Table]]:
        """Prepare and yield the rows of whole tables. Outlines are left out, since they are never drawn."""
        for row in self.played:
            if row.entry.rows:
                row.words.prepare()
                yield row

    def options(self) -> dict[str, dict[str, str]]:
        return {**super().options(), "use": _USES}
