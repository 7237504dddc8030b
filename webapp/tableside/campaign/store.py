"""Everything that the user has saved, as texts by key. The shell mirrors it to the browser's database."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from tableside.campaign.codec import from_data
from tableside.campaign.records import Record, TooNewError, UnreadableError

T = TypeVar("T")
SET_ASIDE = "set-aside/"
FIRST_CAMPAIGN = "main"
CURRENT = Record[str](
    "current-campaign", "the choice of campaign", 1, lambda: FIRST_CAMPAIGN, lambda d: from_data(str, d)
)


class Store:
    """The saved texts, read and written as the values of records.

    A key is `name`, `name@campaign`, or either of those and `/item`. Values are immutable, so they are cached.
    """

    def __init__(self, texts: Mapping[str, str] | None = None) -> None:
        self.texts: dict[str, str] = dict(texts or {})
        self.warnings: list[str] = []
        self._values: dict[str, Any] = {}
        self._too_new: dict[str, TooNewError] = {}
        self._unsaved: set[str] = set()
        # While `history.change` is open: the text that each undoable key had before it was first written.
        self._before: dict[str, str | None] | None = None
        # While `_all_or_nothing` is open: the same, for every key.
        self._was: dict[str, str | None] | None = None
        self._watchers: list[tuple[Record[Any], Callable[[], object]]] = []

    def key(self, record: Record[Any], item: str = "") -> str:
        return record.name + (f"@{self.get(CURRENT)}" if record.per_campaign else "") + (f"/{item}" if item else "")

    def get(self, record: Record[T], item: str = "") -> T:
        """The saved value, or the record's default. What cannot be read is set aside, with a warning."""
        key = self.key(record, item)
        if key not in self._values:
            self._values[key] = self._read(record, key)
        value: T = self._values[key]
        return value

    def _read(self, record: Record[T], key: str) -> T:
        try:
            return record.loads(self.texts[key]) if key in self.texts else record.default()
        except TooNewError as error:
            self._too_new[key] = error
            self.warnings.append(str(error))
        except UnreadableError as error:
            copy = set_aside_in(self.texts, key, self.texts.pop(key))
            self._unsaved |= {copy, key}
            self.warnings.append(f"{error} It is set aside, and you can download it from Settings.")
        return record.default()

    def put(self, record: Record[T], value: T, item: str = "") -> None:
        key = self._writable(record, item)
        text = record.dumps(value)
        self._values[key] = value
        if self.texts.get(key) != text:
            self._about_to_write([key])
            self.texts[key] = text
            self._tell({record.name})

    def append(self, record: Record[T], value: T, *, keep: int) -> str:
        """Save a value as the record's next numbered item, and drop all but the latest `keep`. Returns the item."""
        items = self.items(record)
        item = _next_number(items)
        self.put(record, value, item)
        for oldest in items[: max(0, len(items) + 1 - keep)]:
            self.delete(record, oldest)
        return item

    def delete(self, record: Record[Any], item: str = "") -> None:
        self.replace({self._writable(record, item): None})

    def _writable(self, record: Record[Any], item: str) -> str:
        self.get(record, item)
        key = self.key(record, item)
        if key in self._too_new:
            raise self._too_new[key]
        if record.undoable and self._before is not None:
            self._before.setdefault(key, self.texts.get(key))
        return key

    def items(self, record: Record[Any]) -> list[str]:
        """The names of a record's items.

        Any that were saved before the record became `per_campaign` move to the first campaign that asks.
        """
        prefix, shared = f"{self.key(record)}/", f"{record.name}/"
        keys = [key for key in self.texts if key.startswith((prefix, shared))]
        items = {key.partition("/")[2] for key in keys if key.startswith(prefix)}
        for key in sorted(key for key in keys if not key.startswith(prefix)):
            # A tab of an earlier release may still be numbering its own from 1.
            item = key.removeprefix(shared)
            item = _next_number(items) if item in items else item
            self.replace({prefix + item: self.texts[key], key: None})
            items.add(item)
        return sorted(items)

    def size(self, record: Record[Any]) -> int:
        """The characters that a record's items take, as saved."""
        prefix = f"{self.key(record)}/"
        return sum(len(text) for key, text in self.texts.items() if key.startswith(prefix))

    def watch(self, record: Record[Any], changed: Callable[[], object]) -> None:
        """Call back whenever the record changes: here, in another tab, by a restore, or with the campaign."""
        self._watchers.append((record, changed))

    def unwatch(self, changed: Callable[[], object]) -> None:
        self._watchers = [each for each in self._watchers if each[1] != changed]

    def replace(self, texts: Mapping[str, str | None]) -> None:
        """Set whole texts by key, and save them. None deletes."""
        self._about_to_write(texts)
        self.receive(texts)

    def _about_to_write(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._unsaved.add(key)
            if self._was is not None:
                self._was.setdefault(key, self.texts.get(key))

    @contextmanager
    def _all_or_nothing(self) -> Iterator[Mapping[str, str | None]]:
        """Gives the earlier text of each key that is written inside. After an error, none of those is changed."""
        unsaved = set(self._unsaved)
        was = self._was = dict[str, str | None]()
        try:
            yield was
        except BaseException:
            self._unsaved -= was.keys() - unsaved
            self.receive(was)
            raise
        finally:
            self._was = None

    def receive(self, texts: Mapping[str, str | None]) -> None:
        """Take in texts that are already saved, as by another tab."""
        for key, text in texts.items():
            self._values.pop(key, None)
            self._too_new.pop(key, None)
            if text is None:
                self.texts.pop(key, None)
            else:
                self.texts[key] = text
        self._tell({record_name(key) for key in texts})

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def take_unsaved(self) -> dict[str, str | None]:
        keys, self._unsaved = self._unsaved, set()
        return {key: self.texts.get(key) for key in keys}

    def _tell(self, names: set[str]) -> None:
        for record, changed in list(self._watchers):
            if record.name in names or (record.per_campaign and CURRENT.name in names):
                changed()


def _next_number(items: Iterable[str]) -> str:
    return f"{max((int(each) for each in items if each.isdecimal()), default=0) + 1:09}"


def record_name(key: str) -> str:
    return key.partition("/")[0].partition("@")[0]


def set_aside_in(texts: dict[str, str], key: str, text: str) -> str:
    """Keep an unreadable text beside any others from the same key. Returns its new key."""
    places = (f"{SET_ASIDE}{n}/{key}" for n in range(len(texts) + 1))
    place = next(place for place in places if texts.get(place, text) == text)
    texts[place] = text
    return place
