"""The one engine that draws from every table."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tableside.content import _hoards, given_rolls, markup, spans, wording
from tableside.content.entries import ContentError, Entry
from tableside.content.library import Library, _books
from tableside.content.tables import EACH, Cell, FollowUp, Gate, Row, Table, _gate_of
from tableside.dice import Roller

MAX_ROLLS = 10_000
MAX_TIMES = 100
MAX_TEXT = 1_000_000
NO_ROW = "No row"
# The steps of one draw may hold this many characters, which bounds its time however large its tables and dice are.
MAX_WORKING = 2_000_000
_LONGEST_LOOP = 8
# The figures that change how a table is drawn. docs/packs.md explains them.
_NO_REPEATS, _MAY_REPEAT, _ROLLED_ONCE = "no_repeats", "may_repeat", "rolled_once"
_BY_COLUMN, _SKIPS = "by_column", "skips"
# What `skips` may list besides rolls.
_THIS, _REPEATS = "this", "repeats"


@dataclass(frozen=True)
class Step:
    """One thing that happened in a draw, in order. `depth` is the number of follow-ups that led to it.

    A step with a `row` is a roll on `table`, and `roll` is its total with the modifier. A step with only a `column`
    is a cell's gate or quantity, and `amount` is that quantity (0 if the gate failed).
    """

    depth: int
    table: str
    title: str
    working: str
    text: str
    roll: int | None = None
    row: int | None = None
    column: int | None = None
    amount: int | None = None

    def __str__(self) -> str:
        return f"{self.title}: {f'{self.working} → ' if self.working else ''}{markup.plain(self.text)}"


@dataclass(frozen=True)
class Draw:
    """The result of a draw, with its steps.

    `markup` is the result with its follow-ups resolved; `value` is its number, if it is one.
    """

    table: str
    roll: int | None
    markup: str
    steps: tuple[Step, ...]
    value: int | None = None
    _finds: tuple[_hoards.Find, ...] = field(default=(), repr=False)
    # The first dice that the referee did not throw, such as "Gems: 1d6".
    _first_rolled: str = field(default="", repr=False, compare=False)

    @property
    def text(self) -> str:
        return markup.plain(self.markup)

    @property
    def rows(self) -> list[int]:
        """The indices of the first table's rows that came up."""
        return [step.row for step in self.steps if step.depth == 0 and step.row is not None]


def draw(
    table: Table,
    *,
    library: Library,
    dice: Roller,
    result: int | str | None = None,
    modifier: int = 0,
    values: Mapping[str, int] | None = None,
) -> Draw:
    """Roll on a table and on all that follows from it.

    `result` stands in for the first roll: a physical die's number, both numbers of a grid ("3 5" or 35), or the first
    cell of a look-up table's row. `values` gives what follow-ups ask for by name, such as "hits taken".
    """
    return _Drawing(library, dice, values or {}).run(table, result, modifier)


def _draw_times(
    table: Table,
    times: int,
    *,
    library: Library,
    dice: Roller,
    result: int | str | None,
    modifier: int,
    values: Mapping[str, int],
    later: Sequence[str] = (),
) -> list[Draw]:
    """Call `draw` several times. Each batch of `MAX_TIMES` draws shares the limits of a single draw.

    `later` has the totals of real dice for the rolls that follow `result`, in order. The rest are rolled.
    """
    draws: list[Draw] = []
    for start in range(0, times, MAX_TIMES):
        drawing = _Drawing(library, dice, values)
        draws += [drawing.run(table, result, modifier, later) for _ in range(min(MAX_TIMES, times - start))]
    return draws


@dataclass(frozen=True)
class _Outcome:
    text: str
    value: int | None = None
    roll: int | None = None
    is_blank: bool = False


def _of_row(figure: str, low: int | None, high: int | None) -> str:
    """The name of a figure for the row with these rolls, such as `skips_99`."""
    return f"{figure}_{high if low is None else low}"


class _Again:
    """The rules for a row that rolls again on its own table: which rolls to skip, and whether to roll by column."""

    def __init__(self, table: Table, row: Row) -> None:
        self.row = row
        self.skips = str(table.figures.get(_of_row(_SKIPS, row.low, row.high), "")).split(", ")
        self.by_column = _of_row(_BY_COLUMN, row.low, row.high) in table.figures
        self.seen: set[int] = set()

    def refuses(self, table: Table, total: int) -> bool:
        rows = table.rows_for(total)
        if any(spans.covers(each, total) for each in self.skips) or (_REPEATS in self.skips and self.seen & {*rows}):
            return True
        self.seen.update(rows)
        return _THIS in self.skips and any(table.rows[at].cells == self.row.cells for at in rows)


# A table's draw yields each follow-up that it needs and is sent the outcome, so a long chain needs no recursion.
_Asking = Generator[FollowUp, _Outcome, _Outcome]


class _Drawing:
    """Runs draws. All the draws of one instance share one limit on rolls and on the length of their working."""

    def __init__(self, library: Library, dice: Roller, values: Mapping[str, int]) -> None:
        self.library, self.dice, self.values = library, dice, values
        self.steps: list[Step] = []
        self.draws = self.rolls = self.written = 0
        self.stack: list[tuple[Table, _Asking]] = []
        self.finds: list[_hoards.Find] = []
        # For each table of the stack, the rows that may not come up again, by table and index.
        self.taken: list[set[tuple[str, int]]] = []
        # The row that is being read at each height of the stack, if its table has figures.
        self.reading: dict[int, _Again | None] = {}
        self.later: deque[str] = deque()
        self.first_rolled = ""

    def run(self, table: Table, result: int | str | None, modifier: int, later: Sequence[str] = ()) -> Draw:
        self.steps, self.finds, self.draws = [], [], self.draws + 1
        self.later, self.first_rolled = deque(later), ""
        self._start(table, self._table(table, result, modifier))
        self._count_roll()
        outcome = None
        while self.stack:
            asking = self.stack[-1][1]
            try:
                follow_up = next(asking) if outcome is None else asking.send(outcome)
            except StopIteration as finished:
                self.stack.pop()
                self.taken.pop()
                outcome = finished.value
                if len(outcome.text) > MAX_TEXT:
                    raise ContentError(f"{table.title} gives a result of over {MAX_TEXT:,} characters.") from None
                continue
            self._count_roll()
            outcome = self._follow(follow_up)
        assert outcome is not None
        if self.later:
            raise ContentError(f"{table.title} has changed, and has no roll for your {self.later[0]}. Roll it again.")
        # A table's wording can make a result far longer than its steps.
        self.written += len(outcome.text)
        # Lines need no semicolons between them, and one that is drawn alone needs no bullet.
        text = outcome.text.replace("; \n• ", "\n• ").removeprefix("\n• ")
        return Draw(
            table.id, outcome.roll, text, tuple(self.steps), outcome.value, tuple(self.finds), self.first_rolled
        )

    def _start(self, table: Table, asking: _Asking) -> None:
        self.taken.append(self.taken[-1] if self.taken and _NO_REPEATS in table.figures else set())
        self.stack.append((table, self._hoard(table, asking) if _hoards.HOARD in table.figures else asking))

    def _hoard(self, table: Table, asking: _Asking) -> _Asking:
        """Run a table's draw, and replace its text with a summary of the hoard that it and its follow-ups found."""
        start = len(self.finds)
        outcome = yield from asking
        contents = _hoards.sort_finds(self.finds[start:], self.library.table(table.phrase(_hoards.HOARD)))
        alone = all(caller.says == "{then}" for caller, _ in self.stack[:-1])
        return replace(outcome, text=contents.worded(in_lines=alone) or outcome.text)

    def _count_roll(self) -> None:
        if self.rolls >= MAX_ROLLS:
            raise self._stopped(f"the most that one draw on {self.stack[0][0].title} may make")
        self.rolls += 1

    def _called(self, table_id: str) -> Entry | None:
        """Return the table that a follow-up names.

        A referee's version that calls the table that it stands in for means the book's, and not itself.
        """
        called, caller = self.library.get(table_id), self.stack[-1][0]
        if called and called.id != table_id and caller.id in (called.id, table_id):
            return _books().get(table_id)
        return called

    def _follow(self, follow_up: FollowUp) -> _Outcome | None:
        called = self._called(follow_up.table)
        if not isinstance(called, Table) or not called.rollable:
            cause = "is not there" if called is None else "has no dice"
            self._note(self.stack[-1][0], "", f"The table {follow_up.table} {cause}")
            return _Outcome(f"the table {follow_up.table} {cause}")
        modifier = follow_up.modifier + self.values.get(follow_up.plus, 0)
        unasked = follow_up.plus if follow_up.plus not in self.values else ""
        repeats = int(follow_up.times) if _ROLLED_ONCE in called.figures else 1
        again = self.reading.get(len(self.stack)) if called.id == self.stack[-1][0].id else None
        self._start(called, self._table(called, None, modifier, unasked, repeats, again))
        return None

    def _stopped(self, otherwise: str) -> ContentError:
        """Make the error for a draw that passed a limit. It names the loop of tables that the draw is in, if any."""
        tables = [table for table, _ in self.stack]
        ids = [table.id for table in tables]
        busiest, visits = Counter(ids).most_common(1)[0]
        stopped = f"Stopped after {self.rolls:,} roll{'s' * (self.rolls > 1)}"
        if self.draws > 1:
            return ContentError(
                f"{stopped}, in draw {self.draws} on {tables[0].title}. "
                "Repeated draws share the limits of one, so draw fewer times."
            )
        if visits == 1:
            return ContentError(f"{stopped}, {otherwise}.")
        start = ids.index(busiest)
        loop = [table.title for table in tables[start : ids.index(busiest, start + 1) + 1]]
        if len(loop) > _LONGEST_LOOP:
            loop[_LONGEST_LOOP - 2 : -1] = ["…"]
        cause = "this table keeps calling itself" if len(loop) == 2 else "these tables keep calling each other"
        return ContentError(f"{stopped}: {cause} in a loop: {' → '.join(loop)}. Give it a row that ends the chain.")

    def _note(self, table: Table, working: str, text: str, **where: int | None) -> None:
        self.steps.append(Step(len(self.stack) - 1, table.id, table.title, working, text, **where))
        self.written += len(working) + len(text)
        if self.written > MAX_WORKING:
            raise self._stopped(f"when the working of {self.stack[0][0].title} passed {MAX_WORKING:,} characters")

    def _table(
        self,
        table: Table,
        result: int | str | None,
        modifier: int,
        unasked: str = "",
        repeats: int = 1,
        again: _Again | None = None,
    ) -> _Asking:
        if table.of_chances:
            return (yield from self._chances(table, result, modifier))
        if not table.dice:
            return (yield from self._row(table, given_rolls.named_row(table, result), ""))
        first, second = given_rolls.physical_dice(table, result)
        if not table.across and (_BY_COLUMN in table.figures or (again and again.by_column)):
            return (yield from self._by_column(table, first, modifier, unasked, again))
        total, working, rows = self._roll(table, first, modifier, unasked, again)
        column = None
        if table.across:
            across, more = self._total(table.across, second, purpose="for the column")
            working += f", then {more}"
            column = next((at for at, heading in enumerate(table.columns) if spans.covers(heading, across)), None)
            rows = [] if column is None else rows
        if not rows:
            self._note(table, working, NO_ROW, roll=total)
            return _Outcome(f"{NO_ROW} for {total}", roll=total)
        outcomes = []
        for index in rows:
            outcomes.append((yield from self._row(table, index, working, total, column, repeats)))
        return replace(outcomes[0], roll=total) if len(outcomes) == 1 else _Outcome(_together(outcomes), roll=total)

    def _roll(
        self, table: Table, given: int | None, modifier: int, unasked: str, again: _Again | None
    ) -> tuple[int, str, list[int]]:
        """Roll on the table until the total is neither skipped nor a repeat. Return it with its working and rows."""
        while True:
            total, working = self._total(table.dice, given, modifier)
            if again and again.refuses(table, total):
                self._note(table, working, "skipped, so roll again", roll=total)
            elif _NO_REPEATS in table.figures and self._is_repeat(table, total):
                self._note(table, working, "a repeat, so roll again", roll=total)
            else:
                break
            self._count_roll()
            given = None
        if unasked:
            working += f" (add {unasked})"
        rows = table.rows_for(total)
        if not rows and modifier and (end := _end_passed(table, total)) is not None:
            rows, working = table.rows_for(end), f"{working}, past the end of the table"
        return total, working, rows

    def _by_column(self, table: Table, given: int | None, modifier: int, unasked: str, again: _Again | None) -> _Asking:
        """Roll once for each column. A physical die's number, `given`, is used for the first column."""
        cells, totals = [], []
        for column in range(len(table.columns)):
            if column:
                self._count_roll()
            total, working, rows = self._roll(table, None if column else given, modifier, unasked, again)
            working = _headed(table, column, [working])
            if rows:
                cells.append((yield from self._row(table, rows[0], working, total, column)).text)
            else:
                self._note(table, working, NO_ROW, roll=total)
                cells.append(f"{NO_ROW} for {total}")
            totals.append(total)
        return _Outcome(wording.under_headings(table, cells), roll=totals[0])

    def _is_repeat(self, table: Table, total: int) -> bool:
        """Whether the roll gives a row that has come up already. If not, its row is now taken."""
        free = table.listed(_MAY_REPEAT) if _MAY_REPEAT in table.figures else ()
        rows = {
            (table.id, at) for at in table.rows_for(total) if not (table.rows[at].then or table.rows[at].key in free)
        }
        repeat = bool(rows & self.taken[-1])
        self.taken[-1] |= rows
        return repeat

    def _thrown(self, dice: str, purpose: str) -> int | None:
        """Take the next total that the referee gave for real dice.

        If none is left, return None. The first dice for which that happens are noted in `first_rolled`.
        """
        table = self.stack[-1][0]
        if self.later:
            return given_rolls._total_of(table, self.later.popleft(), dice)
        self.first_rolled = self.first_rolled or f"{table.title}: {dice} {purpose}".strip()
        return None

    def _total(self, dice: str, given: int | None = None, modifier: int = 0, purpose: str = "") -> tuple[int, str]:
        if given is not None:
            total, working = given, f"{dice}: your {given}"
        elif (thrown := self._thrown(bare := given_rolls._bare(dice), purpose)) is not None:
            total = self.dice.roll(dice.replace(bare, f"({thrown})")).total
            working = f"{dice}: your {thrown}" + f" gives {total}" * (total != thrown)
        else:
            roll = self.dice.roll(dice)
            total, working = roll.total, wording.rolled(roll)
        return (
            total + modifier,
            f"{working}, {markup.signed(modifier)} makes {total + modifier}" if modifier else working,
        )

    def _chances(self, table: Table, result: int | str | None, modifier: int) -> _Asking:
        given = given_rolls.percentile(table, result)
        outcomes = []
        for index, row in enumerate(table.rows):
            total, working = self._total("1d100", given, modifier)
            working += f" against {100 if row.chance is None else row.chance}%"
            if row.chance is None or total <= row.chance:
                outcomes.append((yield from self._row(table, index, working, total)))
            else:
                self._note(table, working, f"no {wording.settled(row.cells[0].text)}", roll=total)
        return _Outcome(_together(outcomes) or wording.settled(table.nothing) or wording.NOTHING)

    def _row(
        self,
        table: Table,
        index: int,
        working: str,
        roll: int | None = None,
        column: int | None = None,
        repeats: int = 1,
    ) -> _Asking:
        row = table.rows[index]
        self.reading[len(self.stack)] = _Again(table, row) if table.figures else None
        columns = list(range(len(row.cells))) if column is None else [column]
        self._note(table, working, wording.row_as_step(table, row, columns), roll=roll, row=index, column=column)
        cells, found = [], len(self.finds)
        for at in columns:
            before = len(self.finds)
            cells.append((yield from self._cell(table, row.cells[at], at)))
            is_key = at == 0 and len(columns) > 1 and table.rolls_by_row
            if not row.then and not is_key:
                self._find(table, cells[-1].text, before)
        following = []
        for repeat in range(repeats):
            if repeat:
                self._count_roll()
            following += yield from self._follow_ups(row.then, cells[0].value)
        if table.sums and following and all(outcome.value is not None for outcome in following):
            total = sum(outcome.value or 0 for outcome in following)
            return _Outcome(wording.summed(table, total, following[0].text), total)
        # A table's wording is for its ordinary rows: "Roll twice bezants" would be nonsense.
        again = any(follow_up.table == table.id for follow_up in row.then) and "{then}" not in table.says
        if says := row.says or ("" if again else table.says):
            text = wording.said(says, _texts(cells), wording.listed(_texts(following)))
        elif column is None:
            text = wording.under_headings(table, _texts(cells))
        else:
            text = cells[0].text
        if "{then}" not in says:
            text = wording.followed(text, _texts(following))
        if row.then:
            self._find(table, text, found)
        is_blank = not (text or table.nothing or any(cell.text for cell in row.cells))
        return _Outcome(text or wording.settled(table.nothing) or wording.NOTHING, cells[0].value, is_blank=is_blank)

    def _find(self, table: Table, text: str, earlier: int) -> None:
        """Record the text as a find, if the table is a hoard or a part of one.

        Nothing is recorded if its follow-ups have recorded their own: `earlier` is the number of finds before they ran.
        """
        in_hoard = _hoards.HOARD in table.figures or _hoards.PART in table.figures
        if in_hoard and len(self.finds) == earlier and text.strip("–— "):
            self.finds.append(_hoards.Find(str(table.figures.get(_hoards.PART, "")), text))

    def _passes(self, gate: Gate, purpose: str) -> tuple[bool, str]:
        """Roll for a gate, and return whether it is passed, with the working. A certain result takes no die."""
        if not 0 < gate.chances < gate.sides:
            return gate.chances > 0, str(gate)
        thrown = self._thrown(f"1d{gate.sides}", purpose)
        face = thrown or self.dice.die(gate.sides)
        return face <= gate.chances, f"{gate}, {'your' if thrown else 'rolled'} {face}"

    def _cell(self, table: Table, cell: Cell, column: int) -> _Asking:
        workings, amounts = [], []
        if cell.gate:
            passed, working = self._passes(cell.gate, f"for {_headed(table, column, [str(cell.gate)])}")
            workings.append(working)
            if not passed:
                self._note(table, _headed(table, column, workings), "none", column=column, amount=0)
                return _Outcome("", 0)

        def quantity(dice: str) -> str:
            total, working = self._total(dice, purpose=f"for {_headed(table, column, ['the number'])}")
            workings.append(working)
            amounts.append(total)
            return wording.quantity(total)

        text = wording.settled(cell.text, quantity)
        amount = amounts[0] if amounts else wording.leading_number(text)
        if workings:
            self._note(table, _headed(table, column, workings), text, column=column, amount=amount)
        pieces, following = [text], []
        for follow_up in cell.then:
            outcomes = yield from self._follow_ups((follow_up,), amount)
            link = rf"\[\[{follow_up.table}\|.*?\]\]"
            if follow_up.in_place and (found := re.search(link, pieces[-1])):
                rest = pieces.pop()
                before, after = rest[: found.start()], rest[found.end() :]
                # A generator's blank item adds no words: "Yuuma", and not "Yuuma Nothing".
                if outcomes and all(each.is_blank for each in outcomes):
                    pieces += [before.rstrip(), after] if after[:1] in " ,.;" and before else [before, after.lstrip()]
                else:
                    pieces += [before, _together(outcomes) or wording.NOTHING, after]
            else:
                following += outcomes
        text = "".join(pieces)
        return _Outcome(wording.followed(text, _texts(following)), amount)

    def _times(self, count: str, amount: int | None) -> int:
        if count == EACH:
            return 1 if amount is None else amount
        if count.isdecimal():
            return int(count)
        times, working = self._total(count, purpose="for how many more rolls")
        self._note(self.stack[-1][0], working, wording.settled(f"{times} more roll{{s}}"))
        return times

    def _follow_ups(
        self, follow_ups: tuple[FollowUp, ...], amount: int | None
    ) -> Generator[FollowUp, _Outcome, list[_Outcome]]:
        outcomes = []
        for follow_up in follow_ups:
            gate, count = _gate_of(follow_up.times)
            if gate:
                passed, working = self._passes(gate, f"for the {gate} chance")
                self._note(self.stack[-1][0], working, "yes" if passed else "no")
                if not passed:
                    # Or the row's words alone would read as a roll that is still to be made.
                    outcomes += [] if follow_up.in_place else [_Outcome("not this time")]
                    continue
            times = self._times(count, amount)
            called = self.library.get(follow_up.table)
            if times > 0 and called and _ROLLED_ONCE in called.figures:
                outcomes.append((yield replace(follow_up, times=str(times))))
                continue
            for _ in range(times):
                outcomes.append((yield follow_up))
        return outcomes


def _texts(outcomes: list[_Outcome]) -> list[str]:
    return [outcome.text for outcome in outcomes]


def _together(outcomes: list[_Outcome]) -> str:
    return "; ".join(filter(None, _texts(outcomes)))


def _headed(table: Table, column: int, workings: list[str]) -> str:
    named = len(table.columns) > 1 and not table.across and table.columns[column]
    return (f"{markup.plain(table.columns[column])}, " if named else "") + "; ".join(workings)


def _end_passed(table: Table, total: int) -> int | None:
    """The table's first or last roll, if the total lies beyond it."""
    first, last = table.ends
    return first if total < first else last if total > last else None
