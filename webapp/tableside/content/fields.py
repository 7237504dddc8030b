"""Typed access to one table of a TOML or JSON file, with errors that name the place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NoReturn

from tableside.content.entries import ContentError


class Fields:
    """Reads the keys of one table by type. Each is handed out once, so that `finish` can report any that is unknown."""

    def __init__(self, data: object, place: str) -> None:
        self.place = place
        if not isinstance(data, Mapping):
            self.fail(f"expected keys and values, and found {_brief(data)}")
        self._left: dict[str, object] = dict(data)
        self._known: list[str] = []

    def __contains__(self, key: str) -> bool:
        return key in self._left

    def fail(self, cause: str) -> NoReturn:
        raise ContentError(f"{self.place}: {cause}.")

    def _rewrite(self, keys: Iterable[str], change: Callable[[object], object]) -> None:
        """Apply `change` to the value of each of these keys that is present and not yet read."""
        self._left |= {key: change(self._left[key]) for key in keys if key in self._left}

    def take(self, key: str) -> object:
        self._known.append(key)
        return self._left.pop(key, None)

    def text(self, key: str, default: str = "", *, required: bool = False) -> str:
        value = self.take(key)
        text = default if value is None else self.as_text(value, key)
        if required and not text.strip():
            self.fail(f"{key} is needed")
        return text

    def as_text(self, value: object, what: str) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            self.fail(f"{what} must be text, not {_brief(value)}")
        return str(value)

    def whole(self, key: str) -> int | None:
        value = self.take(key)
        if value is not None and (isinstance(value, bool) or not isinstance(value, int) or abs(value) > 10**12):
            self.fail(f"{key} must be a whole number, not {_brief(value)}")
        return value

    def flag(self, key: str) -> bool:
        value = self.take(key)
        if value is not None and not isinstance(value, bool):
            self.fail(f"{key} must be true or false, not {_brief(value)}")
        return bool(value)

    def items(self, key: str) -> list[object]:
        """Read a key as a list. A lone value counts as a list of one."""
        value = self.take(key)
        return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(self.as_text(item, key) for item in self.items(key))

    def mapping(self, key: str) -> dict[str, object]:
        value = self.take(key)
        return {} if value is None else Fields(value, f"{self.place}, {key}")._left

    def named_texts(self, key: str) -> dict[str, str]:
        return {name: self.as_text(value, f"{key}.{name}") for name, value in self.mapping(key).items()}

    def each(self, key: str) -> Iterator[Fields]:
        """Yield a `Fields` for each table in a list, and check it for unknown keys once the caller has read it."""
        for number, item in enumerate(self.items(key), 1):
            fields = Fields(item, f"{self.place}, {key} {number}")
            yield fields
            fields.finish()

    def finish(self) -> None:
        if self._left:
            self.fail(f"unknown key {_brief(next(iter(self._left)))}. The keys here are {', '.join(self._known)}")


def _brief(value: object) -> str:
    if isinstance(value, Mapping | list):
        return "a table" if isinstance(value, Mapping) else "a list"
    return repr(value)[:40]
