"""What a tap on plain HTML does. These run in the core stage, so nothing here may import Panel or param."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from tableside.rules.inputs import Number
from tableside.ui.session import Args, Session

Action = Callable[[Session, Args], None]
ACTIONS: dict[str, Action] = {}


@dataclass
class Upload:
    """The bytes of the file that came with this request. Its name is the argument `filename`."""

    content: bytes = b""


@dataclass
class Place:
    """Where this session runs. One that is `embedded` in another site has no campaign and saves nothing."""

    embedded: bool = False


def action(function: Action) -> Action:
    """Let the page call this function as `data-act="module.function"`."""
    ACTIONS[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = function
    return function


def whole(args: Args, key: str, field: Number, default: int) -> int:
    """Return the whole number that was typed in the field `key`, or the default if that is empty."""
    typed = field.read_optional(args.get(key, ""))
    return default if typed is None else typed
