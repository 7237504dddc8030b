"""The monster designer's state. The open design is its saved entry, so every change is saved as it is made."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import param

from tableside.campaign import own_changes
from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.settings import OWN_FIGURES
from tableside.content._own import OWN
from tableside.content.entries import DESIGN_FILE, Entry, Monster
from tableside.errors import TablesideError
from tableside.rules.in_force import RuleError, figure_key
from tableside.rules.inputs import MAX_TEXT
from tableside.rules.powers.bill import Bill, bill_for
from tableside.rules.powers.costs import OWN_FIGURE, Breach, missing_marks
from tableside.rules.powers.design import Design
from tableside.rules.powers.design_entry import bill_of, entry_for
from tableside.rules.powers.design_reading import NAME, past_limits
from tableside.rules.powers.design_writing import write_design
from tableside.ui.actions.designs import save_new
from tableside.ui.actions.own import delete_and_tell
from tableside.ui.session import Session
from tableside.ui.state.history import History


@dataclass(frozen=True)
class Step:
    """A design to go back to, and the remembered figures to restore with it. An empty figure is to be forgotten."""

    design: Design
    figures: Mapping[str, str]


@dataclass(frozen=True)
class Refused:
    """A changed design that is not saved until the referee overrules its `breaches`, the rules that it breaks."""

    design: Design
    breaches: tuple[Breach, ...]


class DesignerState(param.Parameterized):
    opened: str = param.String(doc="The slug of the open design")  # type: ignore[assignment]
    refused: Refused | None = param.Parameter(None)  # type: ignore[assignment]

    def __init__(self, session: Session) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.session = session
        self._histories: dict[str, History[Step]] = {}
        self._typed: tuple[str, Design] | None = None

    @property
    def history(self) -> History[Step]:
        return self._histories.setdefault(self.opened, History())

    @property
    def designs(self) -> list[Entry]:
        found = (entry for entry in self.session.library.all(Monster, pack=OWN) if entry.designed)
        return sorted(found, key=lambda entry: entry.title.casefold())

    @property
    def bill(self) -> Bill | None:
        """The open design's bill. None if no design is open, or if it has been deleted or cannot be read."""
        entry = self.session.store.get(OWN_ENTRY, self.opened) if self.opened else None
        try:
            return bill_of(entry) if entry else None
        except TablesideError:
            return None

    @property
    def unreadable(self) -> str:
        """Why the open design has no bill, as when it was imported damaged or a newer Tableside wrote it."""
        entry = self.session.store.get(OWN_ENTRY, self.opened) if self.opened else None
        if entry and entry.designed:
            try:
                bill_of(entry)
            except TablesideError as error:
                return str(error)
        return ""

    @property
    def file(self) -> str:
        """The open design's TOML. A design that cannot be read is given as it was stored, so that it can be mended."""
        entry = self.session.store.get(OWN_ENTRY, self.opened)
        return entry.phrase(DESIGN_FILE) if entry and self.unreadable else write_design(self.design)

    @property
    def design(self) -> Design:
        if (bill := self.bill) is None:
            raise RuleError("That design is no longer open. It may have been deleted in another tab.")
        return bill.design

    def open(self, slug: str) -> None:
        """Open a saved design, or close the open one if `slug` is empty.

        Figures that were remembered since the design was last saved fill any that it still lacks.
        """
        self.param.update(opened=slug, refused=None)
        if slug and not self.unreadable:
            entry = self.session.store.get(OWN_ENTRY, slug)
            if entry is None:
                raise RuleError(f"This device has no design named {slug[:80]}.")
            design = bill_of(entry).design
            if (bill := bill_for(design, self.session.rules)).self_contained != design:
                self._save(bill)

    def begin(self, design: Design) -> None:
        """Save a design as a new entry, and open it."""
        slug = save_new(self.session, design)
        self._histories.pop(slug, None)
        self.open(slug)

    def duplicate(self) -> None:
        self.begin(replace(self.design, name=NAME.read(f"{self.design.name[: MAX_TEXT - 7]} (copy)")))

    def delete(self) -> None:
        """Move the open design to the deleted entries, and close it. Its wounds stay, in case it is put back."""
        if entry := self.session.store.get(OWN_ENTRY, self.opened):
            delete_and_tell(self.session, entry)
        self.open("")

    def edit(self, change: Callable[[Design], Design], *, typing: bool = False) -> None:
        """Apply a change to the open design, and save it.

        A change that would newly break a rule is not made, but waits in `refused` for the referee to decide.
        Consecutive changes made with `typing` are undone together.
        """
        before, self.refused = self.design, None
        design = change(before)
        if fault := past_limits(design):
            raise RuleError(f"That is too much: {fault}.")
        bill = bill_for(design, self.session.rules)
        standing = {breach.id for breach in self.bill.breaches} if self.bill else set()
        if fresh := tuple(breach for breach in bill.breaches if breach.id not in standing):
            self.refused = Refused(design, fresh)
        elif design != before and typing and self._typed == (self.opened, before):
            self._save(bill)
        elif design != before:
            self._commit(bill)
        self._typed = (self.opened, self.design) if typing else None

    def overrule(self) -> None:
        """Make the refused change despite its breaches. With none waiting, overrule those that the design has."""
        design = self.refused.design if self.refused else self.design
        breaches = self.refused.breaches if self.refused else bill_for(design).breaches
        overruled = design.overrule.union(breach.id for breach in breaches)
        self._commit(bill_for(replace(design, overrule=overruled), self.session.rules))

    def restore_rules(self) -> None:
        self._commit(bill_for(replace(self.design, overrule=frozenset()), self.session.rules))

    def set_figure(self, key: str, typed: str) -> None:
        """Set the referee's figure for this design, and remember it for later designs. Empty text forgets it."""
        design, (entry_id, mark) = self.design, missing_marks()[key]
        figure = str(OWN_FIGURE.read(typed)) if typed.strip() else ""
        replaced = self._remember({figure_key(entry_id, mark.key): figure})
        prices = {each: price for each, price in design.prices.items() if each != key}
        self._commit(bill_for(replace(design, prices=prices), self.session.rules), replaced)

    def undo(self) -> None:
        if self.refused:
            self.refused = None
        else:
            self.history.undo(self._go_to)

    def redo(self) -> None:
        self.history.redo(self._go_to)

    def _go_to(self, step: Step) -> Step:
        """Restore a step's design and figures, and return the step that reverses this."""
        back = Step(self.design, self._remember(step.figures))
        self._save(bill_for(step.design, self.session.rules))
        return back

    def _remember(self, figures: Mapping[str, str]) -> dict[str, str]:
        """Store the referee's figures, forgetting any that are empty, and return the values that they replace."""
        before = self.session.store.get(OWN_FIGURES)
        if figures:
            self.session.store.put(OWN_FIGURES, {key: text for key, text in {**before, **figures}.items() if text})
        return {key: before.get(key, "") for key in figures}

    def _commit(self, bill: Bill, replaced: Mapping[str, str] | None = None) -> None:
        step = Step(self.design, replaced or {})
        self._save(bill)
        self.history.record(step)

    def _save(self, bill: Bill) -> None:
        own_changes.save_edit(self.session.store, entry_for(bill, self.opened))
        self.refused = None
