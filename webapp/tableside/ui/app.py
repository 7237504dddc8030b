"""The worker's one way into Python: a request in JSON, and a reply in JSON."""

from __future__ import annotations

import importlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from tableside.campaign.store import record_name
from tableside.errors import TablesideError
from tableside.ui import tab
from tableside.ui.actions import ACTIONS, Action
from tableside.ui.actions.visit import PASSING
from tableside.ui.session import Session

_FINISHED = object()
# Without these, the page and its views would fall out of step.
_PLUMBING = ("views.load", "views.mount", "views.unmount", "views.show", "views.patch")


class App:
    def __init__(self, root: str = "", campaign: str = "", *, session: Session | None = None) -> None:
        """`campaign` is the id of the one that this tab was playing before a reload."""
        self.session = session or Session(root=root)
        self._campaign = campaign
        self._begun = False

    def handle(self, request: str) -> str:
        """Take in what other tabs have `saved`, then run the action `act` with `args`."""
        session, asked = self.session, json.loads(request)
        act, saved = asked.get("act"), asked.get("saved", {})
        with self._reporting():
            if not self._begun:
                tab.begin(session, saved, self._campaign)
            elif saved and not tab.take_in(session, saved) and act not in _PLUMBING:
                act = None  # It was meant for a campaign that is gone.
        self._begun = True
        if act:
            with self._reporting():
                action_named(act)(session, asked.get("args", {}))
        effects, writes = self._effects(), session.store.take_unsaved()
        if not PASSING.issuperset(map(record_name, writes)):
            effects.append({"kind": "worth-keeping"})
        return json.dumps({"effects": effects, "writes": writes, "busy": bool(session.tasks)})

    def step(self) -> str:
        """Take one step of the oldest long job. What it changes is `unsaved` until the next request."""
        session = self.session
        with self._reporting():
            if session.tasks and next(task := session.tasks.pop(0), _FINISHED) is not _FINISHED:
                session.tasks.append(task)
        effects = self._effects()
        return json.dumps({"effects": effects, "unsaved": session.store.has_unsaved, "busy": bool(session.tasks)})

    def _effects(self) -> list[dict[str, object]]:
        session = self.session
        if session.bridge:
            with self._reporting():
                session.bridge.refresh()
            with self._reporting():
                session.bridge.flush()
        for redraw in session.redraws:
            with self._reporting():
                redraw()
        while session.store.warnings:
            session.warn(session.store.warnings.pop(0))
        effects, session.effects = session.effects, []
        return effects

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except TablesideError as error:
            self.session.effect("refuse", text=str(error))
        except Exception as error:
            # A fault of ours. The visit goes on, and the console gets what a bug report needs.
            import traceback

            self.session.effect("fault", text=f"That did not work: {error!r}", details=traceback.format_exc())


def action_named(name: str) -> Action:
    """`table.draw` is the function `draw` in `ui/actions/table.py`. Its module is imported on first use."""
    if name not in ACTIONS and re.fullmatch(r"[a-z_]+\.[a-z_]+", name):
        importlib.import_module(f"tableside.ui.actions.{name.partition('.')[0]}")
    return ACTIONS[name]
