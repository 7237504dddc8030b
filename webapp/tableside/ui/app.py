"""The worker's one way into Python: a request, and its reply."""

from __future__ import annotations

import importlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from tableside.campaign._room import _BEFORE_RESTORE, _Room
from tableside.campaign._versions import Versions
from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.store import record_name
from tableside.content._in_play import playing
from tableside.errors import TablesideError
from tableside.ui import tab
from tableside.ui.actions import ACTIONS, Action, Place, Upload
from tableside.ui.actions.visit import PASSING
from tableside.ui.offers import Offers
from tableside.ui.session import Args, Session
from tableside.ui.tab import Texts

_FINISHED = object()
# Without these, the page and its views would fall out of step.
_PLUMBING = ("views.load", "views.mount", "views.unmount", "views.show", "views.patch")
# The effects that tell the user that something was done.
_RESULTS = ("toast", "log", "go")


class App:
    def __init__(
        self, root: str = "", campaign: str = "", embedded: bool = False, *, session: Session | None = None
    ) -> None:
        """`campaign` is the id of the one that this tab was playing before a reload."""
        self.session = session or Session(root=root)
        self.session.kept(Place).embedded = embedded
        self._campaign = campaign
        self._begun = False
        self._versions = Versions(self.session.store, lambda: self.session.library)

    def answer(self, request: str, saved: Texts, beneath: Texts, upload: bytes | memoryview = b"") -> tuple[str, Texts]:
        """Run the request's action `act` with its `args`. Returns the reply in JSON, and the texts to save.

        It first takes in what other tabs have `saved`, as `tab.take_in` says. Texts and files are not in the JSON,
        since they may run to hundreds of megabytes.
        """
        session, asked = self.session, json.loads(request)
        act, clashing = asked.get("act"), asked.get("clashing", ())
        with self._reporting():
            if not self._begun:
                self._begun = True
                tab.begin(session, saved, self._campaign)
                saved = {}
            if (saved or clashing) and not tab.take_in(session, saved, beneath, clashing) and act not in _PLUMBING:
                act = None  # It was meant for something that is gone.
        session.kept(Upload).content = bytes(upload)
        if act:
            with self._reporting():
                self._act(action_named(act), asked.get("args", {}))
        session.kept(Upload).content = b""
        effects, writes = self._effects(), session.store.take_unsaved()
        names = list(map(record_name, writes))
        if not PASSING.issuperset(names):
            # What a restore brings is in a backup already.
            changes = 0 if _BEFORE_RESTORE in names else max(names.count(OWN_ENTRY.name), 1)
            effects.append({"kind": "worth-keeping", "changes": changes})
        return json.dumps({"effects": effects, "seen": session.changes_elsewhere, "busy": bool(session.tasks)}), writes

    def _act(self, action: Action, args: Args) -> None:
        """Run an action. If it is refused, or fails, it writes nothing and reports no result."""
        session, earlier = self.session, len(self.session.effects)
        tab.check_seen(session, args)
        try:
            with session.store._all_or_nothing() as was:
                action(session, args)
                session.kept(_Room).check(session.store, was)
        except BaseException:
            session.kept(Offers).drop_unsettled()
            session.effects[earlier:] = [each for each in session.effects[earlier:] if each["kind"] not in _RESULTS]
            raise
        session.kept(Offers).settle(session.store, was)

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
        """Run a piece of work by the campaign's tables, and turn whatever goes wrong into an effect."""
        try:
            with playing(self._versions):
                yield
        except TablesideError as error:
            self.session.effect("refuse", text=str(error))
        except Exception as error:
            # A fault of ours. The visit goes on, and the console gets what a bug report needs.
            import traceback

            self.session.effect("fault", text=f"That did not work: {error!r}", details=traceback.format_exc())
        except BaseException:
            # The worker will fetch a missing bundle and make the request again: see `BundleNeeded` in sitecustomize.py.
            self.session.effects.clear()
            raise


def action_named(name: str) -> Action:
    """Return an action, importing its module if need be. `table.draw` is `draw` in `ui/actions/table.py`."""
    if name not in ACTIONS and re.fullmatch(r"[a-z_]+\.[a-z_]+", name):
        importlib.import_module(f"tableside.ui.actions.{name.partition('.')[0]}")
    return ACTIONS[name]
