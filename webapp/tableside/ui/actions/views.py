"""The page's side of the Panel views: loading Panel behind the core, and passing messages to the bridge."""

from __future__ import annotations

import gc
import importlib
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tableside.ui.actions import action
from tableside.ui.session import Args, Session
from tableside.ui.tab import StaleTapError

if TYPE_CHECKING:
    from tableside.ui.bridge import Bridge

# Importing Panel at one go would hold up a roll for most of a second. Rolls are answered between these steps.
IMPORT_STEPS = (
    "asyncio.base_events",
    "param",
    "bokeh.core.has_props",
    "bokeh.model",
    "bokeh.document",
    "bokeh.models.layouts",
    "bokeh.models.formatters",
    "bokeh.models.widgets.inputs",
    "bokeh.io.doc",
    "panel",
    "panel.pane.markup",
    "panel.models.widgets",
    "panel.widgets",
    "panel.param",
    "tableside.ui.widgets",
    "tableside.ui.bridge",
)
# The site starts Python with a higher one. Kept, that would let garbage pile up until the heap had to grow.
_USUAL_GC_THRESHOLD = 2000


@action
def load(session: Session, _args: Args) -> None:
    """Start importing Panel, once its bundle is installed."""
    # The site uses none of Panel's own files. Should a component ask for one, it must not be of another host.
    os.environ["PANEL_CDN_ROOT"] = session.root
    session.spawn(_import_panel(session))


def _import_panel(session: Session) -> Iterator[None]:
    try:
        for name in IMPORT_STEPS:
            importlib.import_module(name)
            yield
        from tableside.ui.bridge import Bridge

        session.bridge = Bridge(session)
        # What has been loaded lasts for the visit, so later collections need not look at it.
        gc.freeze()
        gc.set_threshold(_USUAL_GC_THRESHOLD)
    finally:
        session.effect("panel", ready=session.bridge is not None)


def _bridge(session: Session) -> Bridge:
    from tableside.ui.bridge import Bridge

    assert isinstance(session.bridge, Bridge), "the page waits for Panel before it asks for a view"
    return session.bridge


@action
def mount(session: Session, args: Args) -> None:
    _bridge(session).mount(args["view"], args)


@action
def unmount(session: Session, args: Args) -> None:
    _bridge(session).unmount(args["view"])


@action
def patch(session: Session, args: Args) -> None:
    _bridge(session).patch(args["view"], args["patch"])


@action
def call(session: Session, args: Args) -> None:
    """A `data-act="@name"` inside a view runs its method `on_name`, unless it was drawn for an earlier step."""
    if args.get("step") and args["step"] != _bridge(session).views[args["view"]].step():
        raise StaleTapError("That tap came just as the page changed, so it did nothing. Look again, and then tap.")
    _bridge(session).call(args["view"], args["method"], args)


@action
def show(session: Session, args: Args) -> None:
    """Note which `views` the page now shows, and give the address's hash to the `reopened` ones, mounted earlier."""
    bridge = _bridge(session)
    bridge.shown = set(args["views"].split())
    for name in args["reopened"].split():
        bridge.call(name, "open", {"hash": args["hash"]})
