"""The monster designer. `designer/#SLUG` opens a design, and `designer/` lists them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from panel.viewable import Viewable

from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.wounds import WOUNDS
from tableside.content._own import own_id
from tableside.render.designer import builder_html, layout_of, start_html
from tableside.render.engine import render
from tableside.render.stat_blocks import bill_html, block_html
from tableside.rules.powers import editing
from tableside.rules.powers.bodies import bodies
from tableside.rules.powers.design import Design
from tableside.rules.powers.starting_points import example, new_design
from tableside.rules.words import listed
from tableside.ui import widgets
from tableside.ui.actions import designs
from tableside.ui.session import Args, Session
from tableside.ui.state.designer import DesignerState
from tableside.ui.views.base import View


class DesignerView(View):
    records = (OWN_ENTRY,)

    def __init__(self, session: Session, argument: str = "") -> None:
        super().__init__(session, argument)
        self.state = DesignerState(session)
        self.follow(self.state)
        self.start, self.bar = widgets.html(), widgets.html(classes="designer-bar")
        self.builder, self.result = widgets.html(), widgets.html(classes="designer-beside")
        self.name = widgets.text("Name", classes="wide drafted")
        self.body = widgets.select("Body", bodies())
        self.budget = widgets.number("Budget", hint="none", classes="drafted")
        basics = widgets.fields(self.name, self.body, self.budget, classes="designer-basics")
        self.workshop = widgets.columns(widgets.stack(basics, self.builder), self.result, classes="designer-workshop")
        self._drawn = 0
        self._shown: Design | None = None
        self._showing = False

    def build(self) -> Viewable:
        changes = (self.name, editing.rename), (self.body, editing.set_body), (self.budget, editing.set_budget)
        for widget, change in changes:
            widget.param.watch(partial(self._entered, change), "value")
        return widgets.stack(self.bar, self.workshop, self.start)

    def _entered(self, change: Callable[[Design, str], Design], event: Any) -> None:
        if self._showing:
            return
        self.mark_stale()
        before = self.state.design
        self._edit(change, event.new)
        self._tell_of_losses(before)

    def _tell_of_losses(self, before: Design) -> None:
        """Say if a new body dropped the adjusted hit table or choice of movement, whose fields are out of sight."""
        dropped = {"the adjusted hit table": before.hits, "your choice of movement": before.lacks}
        if self.state.design.body != before.body and (lost := [what for what, had in dropped.items() if had]):
            self.session.toast(f"A new body drops {listed(lost)}. The designer’s Undo takes that back.")

    def step(self) -> str:
        return layout_of(self.state.design)

    def refresh(self) -> None:
        state, bill = self.state, self.state.bill
        self.start.visible, self.bar.visible, self.workshop.visible = not bill, bool(bill), bool(bill)
        if bill is None:
            self.start.object = start_html(state.designs, state.unreadable)
            return
        design, entry_id = bill.design, own_id(state.opened)
        self._showing = True
        try:
            self.name.value, self.body.value = design.name, design.body
            self.budget.value = "" if design.budget is None else str(design.budget)
        finally:
            self._showing = False
        # If the design is as it was, something typed may have been refused. A new count resets every field.
        self._drawn += design == self._shown
        self._shown = design
        self.bar.object = render(
            "designer/bar.html",
            bill=bill,
            refused=state.refused.breaches if state.refused else (),
            can_undo=bool(state.history.done),
            can_redo=bool(state.history.undone),
        )
        self.builder.object = builder_html(bill, drawn=self._drawn)
        self.result.object = render(
            "designer/result.html",
            bill=bill,
            entry_id=entry_id,
            drawn=self._drawn,
            block=block_html(bill, entry_id, self.session.store.get(WOUNDS, state.opened)),
            lines=bill_html(bill, editable=True),
        )

    def _edit(self, change: Callable[..., Design], *arguments: Any, **keywords: Any) -> None:
        self.mark_stale()
        self.state.edit(lambda design: change(design, *arguments, **keywords))

    def _go_to_opened(self) -> None:
        self.session.go(f"designer/#{self.state.opened}" if self.state.opened else "designer/")

    def _begin(self, design: Design) -> None:
        self.state.begin(design)
        self._go_to_opened()

    def on_open(self, args: Args) -> None:
        self.state.open(args["hash"])

    def on_begin(self, args: Args) -> None:
        self._begin(new_design(args["body"]))

    def on_example(self, args: Args) -> None:
        self._begin(example(args["name"]))

    def on_open_file(self, args: Args) -> None:
        designs.open_file(self.session, args)

    def on_duplicate(self, _args: Args) -> None:
        self.state.duplicate()
        self._go_to_opened()

    def on_delete(self, _args: Args) -> None:
        self.state.delete()
        self._go_to_opened()

    def on_download(self, _args: Args) -> None:
        from tableside.exchange.writers.documents import anchor

        stem = anchor(bill.design.name) if (bill := self.state.bill) else self.state.opened
        self.session.download(f"{stem}.toml", "application/toml", self.state.file)

    def on_undo(self, _args: Args) -> None:
        self.state.undo()

    def on_redo(self, _args: Args) -> None:
        self.state.redo()

    def on_overrule(self, _args: Args) -> None:
        before = self.state.design
        self.state.overrule()
        self._tell_of_losses(before)

    def on_keep_rule(self, _args: Args) -> None:
        self.state.refused = None

    def on_restore_rules(self, _args: Args) -> None:
        self.state.restore_rules()

    def on_figure(self, args: Args) -> None:
        self.mark_stale()
        self.state.set_figure(args["price"], args["value"])

    def on_ask_figure(self, _args: Args) -> None:
        """Focus the field of the first figure that the bill lacks, which may be a long scroll away."""
        figures = bill.figures if (bill := self.state.bill) else []
        if missing := [figure for figure in figures if figure.value is None]:
            self.session.effect("focus", name=f"price-{missing[0].key}")

    def on_statistic(self, args: Args) -> None:
        name = args["option"]
        typed = editing.statistic_of(self.state.design, name) + int(args["by"]) if "by" in args else args["value"]
        self._edit(editing.set_statistic, name, typed)

    def on_option(self, args: Args) -> None:
        if "by" in args:
            self._edit(editing.step_option, args["path"], args["option"], int(args["by"]))
        else:
            self._edit(editing.set_option, args["path"], args["option"], args["value"])

    def on_add(self, args: Args) -> None:
        if args["value"]:
            self._edit(editing.add, args["value"])

    def on_add_part(self, args: Args) -> None:
        if args["value"]:
            self._edit(editing.add_part, args["path"], args["value"])

    def on_remove(self, args: Args) -> None:
        self._edit(editing.remove, args["path"])

    def on_shell(self, args: Args) -> None:
        self._edit(editing.set_shell, has=args["value"] == "on")

    def on_movement(self, args: Args) -> None:
        self._edit(editing.set_movement, args["kind"], has=args["value"] == "on")

    def on_notes(self, args: Args) -> None:
        self.state.edit(partial(replace, notes=args["value"].strip()), typing=True)

    def on_hit_table(self, args: Args) -> None:
        self._edit(editing.choose_hit_table, args["value"])

    def on_copy_hits(self, _args: Args) -> None:
        self._edit(editing.copy_hit_table)

    def on_add_hit(self, _args: Args) -> None:
        self._edit(editing.add_hit_row)

    def on_hit_cell(self, args: Args) -> None:
        self._edit(editing.set_hit_cell, int(args["row"]), args["cell"], args["value"])

    def on_remove_hit(self, args: Args) -> None:
        self._edit(editing.remove_hit_row, int(args["row"]))


VIEW = DesignerView
