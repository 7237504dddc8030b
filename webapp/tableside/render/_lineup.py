"""What the fight's line will add, shown while it is typed."""

from __future__ import annotations

from markupsafe import Markup

from tableside.content._armour import WORST_DESCENDING
from tableside.errors import TablesideError
from tableside.render.engine import render
from tableside.rules._armour import scale_of
from tableside.rules.fight import _lineup, bestiary
from tableside.rules.fight._lineup import Joining
from tableside.rules.fight.scene import Scene
from tableside.rules.party import figures as sheet


def preview_html(scene: Scene, line: str) -> Markup:
    """Render the groups that the typed line would add to the fight; nothing for an empty line.

    Most lines are invalid at some point while they are typed, so an error is not shown until Add is pressed.
    """
    if not line.strip():
        return Markup()
    try:
        groups = [_group(scene, each) for each in _lineup.read_typed(line, scene.entries, scene.rules)]
    except TablesideError:
        groups = []
    return render("fight/lineup.html", groups=groups)


def _group(scene: Scene, joining: Joining) -> dict[str, object]:
    wanted, scale = joining.wanted, scale_of(scene.rules)
    if wanted.character:
        one = _lineup.character(wanted, scene.rules)
        said = [f"AC {scale.figure(sheet.armour_class(one).value)}", f"{one.hit_points} hp"]
        return {"count": "1", "name": one.name, "tag": "joins the party", "figures": said, "notes": joining.notes}
    found = joining.statistics(scene.rules)
    listed = joining.hit_points(int(wanted.count) if wanted.count.isdecimal() else 1)
    blows = found.arms[0].blows if found.arms else ()
    figures = {
        "HD": found.hit_dice,
        "AC": scale.figure(found.armour_class),
        "hp": ", ".join(map(str, filter(None, listed[:1] if len(set(listed)) == 1 else listed[:20])))
        or found.trait("hp"),
        "damage": "/".join(" + ".join(filter(None, (each.damage, each.effect))) for each in blows).strip("/"),
        "morale": found.morale,
    }
    notes = joining.notes
    if (typed := wanted.figures.armour_class) is not None and typed > WORST_DESCENDING:
        shown, (other, label) = scale.figure(typed), ("descending", "dac") if scale.ascends else ("ascending", "aac")
        notes.append(f"AC {shown} is worse than no armour. If it is {other}, type {label} {shown}.")
    if not joining.kind and bestiary.lacking(found):
        near = bestiary.near_name(wanted.name, scene.entries)
        lacks = "figures" if found.armour_class is None and not found.hit_dice else "AC" if found.hit_dice else "HD"
        notes.insert(0, f"No monster has that name, so it has no {lacks}." + (f" Did you mean {near}?" if near else ""))
    return {
        "count": wanted.count,
        "name": f"{joining.called} ({found.name})" if joining.called else found.name,
        "tag": "ally" * wanted.ally,
        "figures": [f"{label} {value}" for label, value in figures.items() if value not in (None, "")],
        "notes": notes,
    }
