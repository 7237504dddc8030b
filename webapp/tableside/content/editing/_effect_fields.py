"""Shows and reads the editor's fields for effects and defences, and updates effects when an attack is renamed."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TypeVar

from tableside.content import markup
from tableside.content._effect_reading import READERS
from tableside.content._effects import MOMENTS, Effect
from tableside.content.editing import paths
from tableside.content.editing._effect_form import LABELS, attack_names
from tableside.content.editing.links import Links
from tableside.content.entries import ContentError, Entry, Monster
from tableside.content.texts import _SUMMONED
from tableside.errors import TablesideError

E = TypeVar("E", bound=Entry)
_ROUTINE_NAME, _ATTACK_NAME = "routines.name", "routines.attacks.name"


def key_of(path: str) -> str:
    """What the form calls the field at this path, such as `save.against`. Empty if it is none of the form's."""
    found = re.fullmatch(r"effects\.(.+)|(?:routines\.)?(defences\..+)|(lasts)", paths.pattern(path))
    return found[found.lastindex or 0] if found else ""


def _types(entry: Entry, path: str) -> tuple[str, dict[str, str]]:
    """Return the path of an effect's `type`, and the text of its two fields: the first word, and the rest."""
    path = f"{path.rpartition('.')[0]}.type"
    first, _, rest = paths.get(entry, path).partition(" ")
    return path, {"type": first, "more_types": rest}


def shown(entry: Entry, path: str, links: Links) -> str:
    key = key_of(path)
    value = _types(entry, path)[1][key] if key in ("type", "more_types") else paths.get(entry, path)
    if isinstance(value, bool):
        return "on" if value else "off"
    if key == "summons":
        return _SUMMONED.sub(lambda found: _as_link(found[0], links), value)
    return ", ".join(value) if isinstance(value, tuple) else str(value or "")


def _as_link(entry_id: str, links: Links) -> str:
    found = links.library.get(entry_id)
    return links.typed(markup.link(entry_id, found.title)) if found else entry_id


def changed(entry: E, path: str, text: str, links: Links) -> E:
    key = key_of(path)
    if key in ("type", "more_types"):
        path, types = _types(entry, path)
        text = " ".join((types | {key: text.replace(",", " ")}).values())
    elif key == "summons":
        text = re.sub(rf"\[\[({markup.ID})\|.*?\]\]", r" \1", links.kept(text))
    try:
        value = READERS[path.rpartition(".")[2]](text)
    except TablesideError as error:
        raise ContentError(f"{LABELS[key]}: {error}") from None
    return paths.put(entry, path, value)


def following(monster: Monster, path: str, old: str) -> tuple[Effect, ...]:
    """Return the monster's effects, updated for the routine or attack at `path` having been renamed from `old`.

    An effect keeps the old name if another routine or attack that it can refer to still has that name.
    """
    pattern, new = paths.pattern(path), paths.get(monster, path)

    def moved(effect: Effect) -> Effect:
        if pattern == _ROUTINE_NAME and old and new and effect.routine == old:
            return effect if any(each.name == old for each in monster.routines) else replace(effect, routine=new)
        if pattern == _ATTACK_NAME and effect.on == old and not {old, new} & {*MOMENTS}:
            its_own = (each for each in monster.routines if effect.routine in ("", each.name))
            return effect if old in attack_names(its_own) else replace(effect, on=new)
        return effect

    return tuple(map(moved, monster.effects))
