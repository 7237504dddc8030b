"""One visit: what actions and views share, and the effects that they ask of the page."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from tableside.campaign import rolls, settings
from tableside.campaign._collection import collection
from tableside.campaign.own_entries import _spent_ids
from tableside.campaign.preferences import PREFERENCES
from tableside.campaign.rolls import LogLine
from tableside.campaign.store import Store
from tableside.content.library import Library, _books
from tableside.dice import Roller
from tableside.render._armour import logged
from tableside.render.engine import render
from tableside.rules._armour import scale_of
from tableside.rules.in_force import RulesInForce
from tableside.ui.offers import Offers

if TYPE_CHECKING:
    from markupsafe import Markup

    from tableside.content.search import Hit
    from tableside.rules.fight.referee import Referee
    from tableside.ui.own_index import OwnIndex

Args = Mapping[str, str]
Effect = dict[str, object]
T = TypeVar("T")


class MountedViews(Protocol):
    """What the core asks of the Panel views. `bridge.Bridge` provides it, once Panel has loaded."""

    def mark_stale(self) -> None: ...

    def refresh(self) -> None: ...

    def flush(self) -> None: ...


class Session:
    """The store, dice and library of one visit, and the `effects` that the present request asks of the page.

    `root` is the site's absolute address. Natively, tests read `effects` to see what the page would do.
    """

    def __init__(self, store: Store | None = None, dice: Roller | None = None, root: str = "") -> None:
        self.store = store or Store()
        self.dice = dice or Roller()
        self.root = root
        self.effects: list[Effect] = []
        self.tasks: list[Iterator[object]] = []
        self.bridge: MountedViews | None = None
        self.redraws: list[Callable[[], None]] = []
        """Called as each request ends, for what stands outside the views and follows the store."""
        self.changes_elsewhere = 0
        """How often another tab has changed this campaign, or what all campaigns share."""
        self._library: tuple[object, Library] | None = None
        """The user's entries that the library was last made from, and that library."""
        self._kept: dict[type, Any] = {}

    @property
    def library(self) -> Library:
        """Our entries, the calculators and the user's own entries. A new object is made whenever the user's change."""
        own = collection(self.store).entries
        if self._library is None or self._library[0] is not own:
            ours = _books()
            if not ours.ids(kind="calculator"):
                from tableside.rules.calculator import reference

                ours = reference()
            self._library = own, ours._with_unread(own)
            self._library[1]._spent = cache(partial(_spent_ids, self.store))
        return self._library[1]

    @property
    def games(self) -> list[str]:
        """The ids of the packs that the group has not hidden."""
        return [pack for pack in self.library.packs if pack not in self.store.get(PREFERENCES).hidden]

    @property
    def rules(self) -> RulesInForce:
        return settings.rules_in_force(self.store)

    def referee(self, dice: Roller | None = None) -> Referee:
        """Return a referee with this campaign's rules and entries, and the session's dice unless others are given."""
        from tableside.rules.fight.referee import Referee

        return Referee(self.dice if dice is None else dice, self.rules, self.library)

    @cached_property
    def own_index(self) -> OwnIndex:
        from tableside.ui.own_index import OwnIndex

        return OwnIndex(self.store, spawn=self.spawn, keep=self._keep_piece, answer_again=self._answer_again)

    def _keep_piece(self, name: str, text: str) -> None:
        self.effect("index-piece", name=name, text=text)

    def _answer_again(self) -> None:
        """Repeat the searches and redraw the lists that were made before the user's entries were all indexed."""
        self.effect("indexed")
        self.fill("unsearched")
        if self.bridge:
            self.bridge.mark_stale()

    def search(self, query: str, *, limit: int, packs: Collection[str], in_use: str = "") -> list[Hit]:
        """Search our entries and the user's own together, as far as those are indexed."""
        from tableside.content.search import index, search

        return search(query, [index(), *self.own_index.pieces()], limit=limit, packs=packs, in_use=in_use)

    def kept(self, kind: type[T]) -> T:
        """Return this visit's one instance of a class. Actions keep in it what outlasts a request, unsaved."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        instance: T = self._kept[kind]
        return instance

    def spawn(self, task: Iterator[object]) -> None:
        """Run a long job in steps between requests, so that it never holds up a roll. Closing it cancels it."""
        self.tasks.append(task)

    def effect(self, kind: str, **details: object) -> None:
        """Ask the page for one of the effects in shell/effects.js."""
        self.effects.append({"kind": kind, **details})

    def fill(self, slot: str, html: Markup | None = None, *, fresh: bool = False) -> None:
        """Put HTML in the `data-slot` of this name in the tap's `data-scope`, or in the page if it is in none.

        Only what differs is redrawn, unless it is to be `fresh`.
        """
        self.effect("fill", slot=slot, html=html or "", fresh=fresh)

    def set_fields(self, **values: str) -> None:
        """Set the fields of these names in the tap's `data-scope`."""
        self.effect("values", values=values)

    def dialog(self, title: str = "", html: Markup | None = None) -> None:
        """Open or redraw the page's one dialog. With no HTML, close it."""
        self.effect("dialog", title=title, html=html or "")

    def highlight(self, keys: Iterable[str]) -> None:
        """Highlight the elements with these `data-key`s within the tap's `data-scope`, and no others."""
        self.effect("highlight", keys=list(keys))

    def log(self, line: LogLine) -> str:
        """Add a line to the roll log, and return the item under which it is stored."""
        item = rolls.add_to_log(self.store, line)
        shown = logged(line, scale_of(self.rules))
        self.effect("log", html=render("log.html", lines=[shown], items=[item]), keep=rolls.KEPT_LINES)
        return item

    def toast(self, text: str, *, button: str = "", act: str = "", **args: str) -> None:
        """Show a passing message, with a button such as Undo that runs the action `act` with `args`."""
        self.effect("toast", html=render("toast.html", text=text, button=button, act=act, args=args))

    def offer_undo(self, text: str, keys: Iterable[str] = ()) -> None:
        """Show `text` with a button that takes back all that this request writes.

        The button is refused once any of that has changed again, or any of the further `keys` has.
        """
        self.toast(text, button="Undo", act="saved.undo", change=self.kept(Offers).make(keys))

    def warn(self, text: str) -> None:
        """Show a message that stays until it is dismissed."""
        self.effect("warn", text=text)

    def go(self, address: str, *, replace: bool = False) -> None:
        self.effect("go", address=address, replace=replace)

    def download(self, filename: str, media_type: str, text: str) -> None:
        self.effect("download", filename=filename, type=media_type, text=text)

    def copy(self, text: str, message: str = "Copied.") -> None:
        """Copy to the clipboard. The button needs `data-copies`, since Safari allows it only during the tap."""
        self.effect("copy", text=text, message=message)
