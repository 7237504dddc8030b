"""Panel views in the worker, mirrored by Bokeh on the page. Each view has a Bokeh document of its own.

Changes travel as JSON inside ordinary requests and replies, so a view is saved and tested like any action.
"""

from __future__ import annotations

import gc
import importlib
import json
from collections.abc import Callable
from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent
from bokeh.models.widgets.inputs import Select
from panel.io.state import state
from panel.reactive import Syncable

from tableside.errors import TablesideError
from tableside.ui.actions import refusal
from tableside.ui.session import Args, Session
from tableside.ui.views.base import View

_PAGE: Any = "page"


class Bridge:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.views: dict[str, View] = {}
        self.shown: set[str] = set()
        self._documents: dict[str, Document] = {}
        self._changes: dict[str, list[DocumentPatchedEvent]] = {}

    def mount(self, name: str, args: Args) -> None:
        """Build the view `module` or `module:argument` of `ui/views/`, and send it whole."""
        module, _, argument = name.partition(":")
        make: Callable[[Session, str], View] = importlib.import_module(f"tableside.ui.views.{module}").VIEW
        view = self.views[name] = make(self.session, argument)
        try:
            view.on_open({"hash": "", **args})
        except TablesideError as error:
            # A bad address is no reason to go without the tool.
            self.session.effect("refuse", text=str(error))
        layout = view.build()
        view.refresh()
        view.stale = False
        document = self._documents[name] = Document()
        root = layout.get_root(document)
        document.add_root(root)
        self.session.effect("view", view=name, root=root.id, document=document.to_json(deferred=False))
        changes = self._changes[name] = []

        def changed(event: DocumentChangedEvent) -> None:
            if isinstance(event, DocumentPatchedEvent) and event.setter is not _PAGE:
                changes.append(event)

        document.on_change(changed)

    def unmount(self, name: str) -> None:
        """Forget a view, and free all that it held."""
        self.session.store.unwatch(self.views.pop(name).mark_stale)
        del self._changes[name]
        # Panel keeps every root that it has drawn, until a server's session ends.
        del state._views[self._documents.pop(name).roots[0].id]
        # A view is full of cycles. Left to a later collection, they would make the heap grow, and it never shrinks.
        gc.collect()

    def patch(self, name: str, patch: str) -> None:
        """Apply what the user did to a view's widgets. A menu's choice that is no longer on offer is put back."""
        document, sent = self._documents[name], json.loads(patch)
        for event in list(sent["events"]):
            menu = document.get_model_by_id(event["model"]["id"]) if event.get("attr") == "value" else None
            if isinstance(menu, Select) and not _offers(menu, event["new"]):
                sent["events"].remove(event)
                self.session.effect("patch", view=name, patch={"events": [event | {"new": menu.value}]})
                self.session.effect("refuse", text="That list changed just as you chose from it. Choose again.")
        document.apply_json_patch(sent, setter=_PAGE)

    def call(self, name: str, method: str, args: Args) -> None:
        """Run a view's `on_` method for a tap, and mark the view to be redrawn."""
        view = self.views[name]
        view.mark_stale()
        refusal.attempt(self.session, getattr(view, f"on_{method}"), args)

    def mark_stale(self) -> None:
        for view in self.views.values():
            view.mark_stale()

    def refresh(self) -> None:
        """Redraw each view that is stale and on the page."""
        for name, view in self.views.items():
            if view.stale and name in self.shown:
                try:
                    view.refresh()
                finally:
                    view.stale = False

    def flush(self) -> None:
        """Send what has changed in each view. Of several changes to one property, only the last travels."""
        for name, changes in self._changes.items():
            if changes:
                latest = {(id(getattr(event, "model", event)), getattr(event, "attr", "")): event for event in changes}
                changes.clear()
                models = self._documents[name].models
                serializer = Serializer(references=models.synced_references, deferred=False)
                events = serializer.encode(list(latest.values()))
                models.flush_synced(lambda model: not serializer.has_ref(model))  # noqa: B023
                self.session.effect("patch", view=name, patch={"events": events})


def _offers(menu: Select, value: object) -> bool:
    return any(value == (option[0] if isinstance(option, tuple) else option) for option in menu.options)


def _without_panel_styles() -> None:
    """Stop Panel from sending its style sheets, for which it has no setting.

    Every shadow root adopts the site's one sheet, so Panel's would only be fetched and overridden. Panel also hides
    each component until its sheets load, which is a flash on every view.
    """
    process = Syncable._process_param_change

    def unstyled(self: Syncable, changes: dict[str, Any]) -> dict[str, Any]:
        return process(self, {name: value for name, value in changes.items() if name != "stylesheets"})

    Syncable._process_param_change = unstyled  # type: ignore[method-assign, assignment]


_without_panel_styles()
