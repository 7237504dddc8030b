"""Cuts a typed line into groups and their figures, with the reader of stat blocks.

That reader is slow to load, and every page of play loads `typed`, so `typed` imports this only when there is a line.
"""

from __future__ import annotations

import re
from dataclasses import replace

from tableside.content._group import hit_points
from tableside.content._printed import labels, monsters, names, runs
from tableside.content._printed.labels import AAC, AC, DAMAGE, HD, HP
from tableside.content._printed.runs import Run
from tableside.rules.fight.typed import MAX_NAME, Figures, Wanted, _count, _tidied, figures_from
from tableside.rules.in_force import RuleError
from tableside.rules.party.typed_line import BARE_FIGURES, HIT_POINTS, _check_length

_TYPED = (AC, AAC, HD, HP, labels.MORALE, DAMAGE)
# `hp 100,120` is a list.
_THOUSANDS = re.compile(r"(?<=\d)(?<![\d,]\d),(?=\d{3}\b)")
_PARTING = re.compile(r"([,;](?![^()]*\))|(?<!\S)(?:and|&)(?!\S)|(?:(?<=[^\W\d])|^) ?\+ )", re.I)
_DESCRIPTION = re.compile(r"[▶►].*|(?<=[.!]) (?=[A-Z])(?:[^,;]*\. .*|[^.]*\.$)")
_ROLE = re.compile(r"(pc|ally|allies|allied|friendly)\b:? ?", re.I | re.A)
_ROLE_AFTER = re.compile(r" \(?(ally|allies|allied|friendly)\)?$", re.I | re.A)


def read_figures(text: str) -> Figures:
    found = [each for run in runs.find(_tidied(text), labels.MONSTERS) for each in run.fields]
    return _with_figures(Wanted(""), Run(fields=found[::-1])).figures


def read_line(line: str) -> list[Wanted]:
    _check_length(line)
    groups: list[Wanted] = []
    for mark, name, run in _parts(_tidied(_THOUSANDS.sub("", line).replace("\n", ","))):
        # One `pc` serves a list of characters.
        listing = groups and groups[-1].character and BARE_FIGURES.search(name) and not _ROLE.match(name)
        wanted = _with_figures(_group(f"pc {name}" if listing else name), run)
        groups.append(replace(wanted, _after_comma=mark == ","))
    if not groups:
        raise RuleError("Type who joins the fight, such as 5 ghouls, 2d6 orcs, or ogre, 3 wolves.")
    return groups


def _parts(line: str) -> list[tuple[str, str, Run]]:
    """Split a line into groups. Each is the separator before it, its words, and the figures that go with them."""
    parts = [("", "", Run())]
    done = 0
    # `Size 3 demon` is a name.
    found = [run for run in runs.find(line, labels.MONSTERS) if run.start or run.has(*_TYPED)]
    for run in (*found, Run(len(line), len(line))):
        between = line[done : run.start]
        if done and (description := _DESCRIPTION.search(between)) and not run.fields:
            parts[-1][2].remarks.append(description[0].strip())
            between = between[: description.start()]
        words = _PARTING.split(re.sub(r"[(\[] ?$|^[ .]*[)\]]", " ", between))
        for mark, name in zip(["", *words[1::2]], words[::2], strict=True):
            name = name.strip(" :.") if mark or not parts[-1][1] else name.strip(" :.-")
            if name and parts[-1][1] and (mark or (run.fields and not _ROLE.fullmatch(name))):
                parts.append((mark.strip(), name, Run()))
            elif name:
                parts[-1] = (parts[-1][0], f"{parts[-1][1]} {name}".strip(), parts[-1][2])
        # A figure that is typed twice counts the second time.
        parts[-1][2].fields[:0] = run.fields
        parts[-1][2].remarks += run.remarks
        done = run.end
    return [(mark, name.removesuffix(" -"), run) for mark, name, run in parts if name or run.fields]


def _group(text: str) -> Wanted:
    name, role = text, ""
    if found := _ROLE.match(name):
        role, name = found[1].lower(), name[found.end() :]
    elif found := _ROLE_AFTER.search(name):
        role, name = found[1].lower(), name[: found.start()]
    if re.fullmatch(r"-\d+|\d*\.\d+|\d+/\d+", first := name.partition(" ")[0]):
        raise RuleError(f"A number of combatants is whole and at least 1, not {first[:20]}.")
    worded = name
    name, count = (name, "") if role == "pc" and name[:1].isalpha() else names.counted(name)
    if not role and (found := _ROLE.match(name) or _ROLE_AFTER.search(name)) and found[0].strip() != name:
        role, name = found[1].lower(), name.replace(found[0], "", 1)
    if not name:
        raise RuleError(f"{f'{text[:40]!r}' if text else 'That'} names nobody. Type a name too, such as 5 ghouls.")
    if len(name) > MAX_NAME:
        raise RuleError(f"A name can have at most {MAX_NAME} letters, and {name[:20]!r}… has {len(name)}.")
    wanted = Wanted(name, _count(count or "1", name), ally=role not in ("", "pc"), character=role == "pc")
    return replace(wanted, _counted=bool(count), _count_follows=worded.startswith(name))


def _with_figures(wanted: Wanted, run: Run) -> Wanted:
    """Return `wanted` with the figures in `run`.

    A figure that the fight needs and cannot read is refused, with the message of that figure's own field.
    """
    if not run.fields:
        return wanted
    doubts: list[str] = []
    named = names.Named(wanted.name, wanted.count if wanted._counted else "")
    printed = monsters.monster(run, named, doubts)
    points, blows = hit_points(printed), printed.routines[0].attacks if printed.routines else ()
    from_book = any(each.label not in _TYPED for each in run.fields)
    dealt = [blow.damage for blow in blows for _ in range(blow.count)]
    if not from_book and re.fullmatch(r"[-+\dd*x×/]+", run.get(DAMAGE), re.I):
        dealt, printed = [run.get(DAMAGE)], replace(printed, routines=())  # typed dice mean what they do anywhere
    values = {
        "hit_dice": printed.hd or run.get(HD),
        "armour_class": run.get(AC) or run.get(AAC) if printed.ac is None else str(printed.ac),
        "hit_points": str(points[0]) if points else run.get(HP),
        "morale": str(printed.morale or ("" if from_book else run.get(labels.MORALE))),
        "damage": "/".join(filter(None, dealt)),
    }
    figures = figures_from(values)
    for point in points:
        HIT_POINTS.read(str(point))
    unused = [label for label in printed.facts if label != "Also" and not label.endswith("as printed")]
    return replace(
        wanted,
        count=_count(str(printed.figures.get("group", wanted.count)), wanted.name),
        figures=replace(figures, hit_points=None) if points[1:] else figures,
        _printed=printed,
        _doubts=tuple(doubt.replace(", and is kept as a note", "") for doubt in doubts),
        _unused=(*unused, *run.remarks),
        _from_book=from_book,
    )
