"""A monster from its printed figures. Whatever the entry's own fields cannot hold is kept among its facts."""

from __future__ import annotations

import re

from tableside.content import markup
from tableside.content._armour import HIGHEST_ARMOUR_CLASS, LOWEST_ARMOUR_CLASS, WORST_DESCENDING, turned
from tableside.content._group import MOST_IN_GROUP
from tableside.content._printed import attacks, labels, names, runs
from tableside.content._printed.labels import AAC, AC, ATTACKS, DAMAGE, GROUP, HD, HP, MORALE, MOVE, SAVE, SPECIAL
from tableside.content._printed.names import Named
from tableside.content._printed.runs import Field, Run
from tableside.content.entries import Figure, Monster, Routine

_NOT_GIVEN = re.compile(r"(?:not given|n/?a|[-–—?])?", re.IGNORECASE)
_ARMOUR = re.compile(r"([-+]?\d{1,2})(?![\d.]\d|\d)(?: ?(?:\[ ?(-?\d{1,2}) ?\]|\((\d{1,2})\)|/ ?(\d{1,2})\b))?")
_HIT_DICE = re.compile(
    r"(?:(?P<half>1/2|½|0?[.,]5|1d4(?: ?(?:hp|hit points))?|1-4 ?(?:hp|hit points))(?!\d)"
    r"|(?P<less>1/[348]|¼|0?\.25|<1|1(?:d[23]|[-d][2356](?= ?h))(?: ?(?:hp|hit points?))?)(?!\d)"
    r"|(?P<points>[1-9]\d{0,2}) ?(?:hp|hit points?)\b"
    r"|(?P<dice>[1-9]\d?|100)(?!\d)(?:d8\b|d6\b)?(?P<early>\**)(?: ?(?P<plus>[-+] ?\d{1,3})(?![\d]|d\d))?"
    r") ?(?P<stars>\**)",
    re.IGNORECASE,
)
_AVERAGE = re.compile(r"[(\[] ?(?:hp ?(\d[\d, ]*+)|(\d[\d, ]*+) ?hp)(?: each)? ?[)\]]", re.IGNORECASE)
_POINTS = re.compile(r"(\d{1,4})(?: ?\(?[x×] ?(\d{1,3})\)?)?(?![\d]|d\d|[-–]\d)(?: ?hp)?(?:,? and |[,/] ?)?")
_CLASS_LEVEL = re.compile(
    rf"(?:(?-i:F|C|MU?|T|D|E|H)|fighter|thief|dwarf|halfling|level|{labels.CASTERS}) ?(\d\d?)", re.I
)
_CLASS = re.compile(r"[A-Za-z][A-Za-z -]{0,20}?:? ?\d{0,2}")
_OWN_ROUTINE = re.compile(
    r"(?:one attack|\d+ attacks|\d+ × [\w /-]+?)(?: \(|[,;]|$)"
    r"|[a-z][a-z /-]*\([^()]*\)(?:[,;]|$)"
)
_OWN = (AC, AAC, HD, HP, MORALE, ATTACKS, DAMAGE, MOVE, SAVE, GROUP)


def is_monster(run: Run) -> bool:
    """Whether there is enough to be a stat block, and not a mention of an armour class."""
    if run.has(AC, AAC):
        return run.has(HD, HP) or (run.has(ATTACKS, DAMAGE) and len(run.fields) > 2)
    return run.has(HD) and run.has(ATTACKS, DAMAGE) and len(run.fields) > 2


def is_ascending(run: Run) -> bool:
    """Whether its one armour class is too high to be descending."""
    found = _ARMOUR.match(_tidy(run.get(AC)))
    return bool(found and not run.has(AAC) and _other_scale(found) is None and int(found[1]) > WORST_DESCENDING)


def monster(run: Run, named: Named, doubts: list[str], *, ascending: bool = False) -> Monster:
    """Make a monster, with no id, from a run of figures. What was guessed or could not be used is added to `doubts`.

    With `ascending`, an armour class of 10 or more that stands alone is an ascending one.
    """
    reader = _Reader(run, doubts)
    ac, hd, morale = reader.armour_class(ascending=ascending), reader.hit_dice(), reader.morale()
    figures = reader.group(named.number or run.get(GROUP))
    routines, save_as, specials = reader.routines(), reader.save_as(), _specials(run.get(SPECIAL))
    for each in run.fields:
        if each.label not in _OWN and _given(each.value) and not _is_routine(each):
            reader.facts.setdefault(each.label.name, markup.escape(_spaced(each.value)))
    if specials:
        del reader.facts[SPECIAL.name]
    if run.remarks:
        reader.facts["Also"] = markup.escape(_spaced("; ".join(run.remarks)))
    return Monster(
        id="",
        title=names.titled(Named(named.name, str(figures.get("group", "several" * ("each" in run.get(HP)))))),
        aliases=_upright(named.name),
        facts=reader.facts,
        figures=figures,
        hd=hd,
        ac=ac,
        move=markup.escape(_spaced(_given(run.get(MOVE)))),
        morale=morale,
        save_as=save_as,
        routines=routines,
        specials=specials,
    )


def _upright(name: str) -> tuple[str, ...]:
    """Return the aliases of an inverted name: `Giant Rat` for `Rat, Giant`. Other names have none."""
    found = re.fullmatch(r"([\w' -]+), ([\w' -]+?)(?: \(.*\))?", name[:80])
    return (f"{found[2]} {found[1]}",) if found else ()


def _spaced(value: str) -> str:
    return " ".join(value.split())


def _given(value: str) -> str:
    return "" if _NOT_GIVEN.fullmatch(value) else value


def _tidy(value: str) -> str:
    return _spaced(re.sub("[−–—]", "-", _given(value)).replace("⁄", "/"))


def _other_scale(found: re.Match[str]) -> int | None:
    """Return the second figure of an armour class given on both scales, such as the 12 of `7 [12]`, or None.

    Unless it is in square brackets, the two must add up to 19 or 20: it may be the armour class without a shield.
    """
    other = found[2] or found[3] or found[4]
    return int(other) if other and (found[2] or int(found[1]) + int(other) in (19, 20)) else None


def _specials(value: str) -> tuple[str, ...]:
    """Split a list of short names at its commas. Anything else gives no names, and so stays a fact."""
    listed = tuple(filter(None, map(_spaced, _given(value).split(","))))
    is_list = all(re.fullmatch(r"[\w' -]{1,40}", each) for each in listed)
    return listed if is_list and value.lower() not in ("none", "nil", "see below") else ()


def _is_routine(line: Field) -> bool:
    """Whether a line is a size or a choice as our own exports word it: `Large: bite (1d8 damage); hit dice 9`."""
    return not line.label.spelt and bool(_OWN_ROUTINE.match(line.value))


def _named_routine(line: Field, doubts: list[str]) -> Routine:
    name, (blows, _, rest) = line.label.name, line.value.partition("; ")
    pieces = (each for piece in rest.split("; ") for run in runs.find(piece, labels.MONSTERS) for each in run.fields)
    own = monster(Run(fields=[Field(ATTACKS, blows), *pieces]), Named(name), doubts)
    found = own.routines[0].attacks if own.routines else ()
    return Routine(found, name, own.hd, own.ac, own.move, own.morale, own.save_as)


class _Reader:
    def __init__(self, run: Run, doubts: list[str]) -> None:
        self.run, self.doubts = run, doubts
        self.facts: dict[str, str] = {}
        self.average = ""

    def keep(self, label: labels.Label) -> None:
        self.facts[f"{label.name}, as printed"] = markup.escape(_spaced(self.run.get(label)))

    def settle(self, label: labels.Label, used: object, rest: str) -> None:
        """Keep a printed figure as a fact if it was not `used`, or if the text `rest` was left over.

        A doubt is added too, unless what was left over is only a remark.
        """
        if not (printed := _tidy(self.run.get(label))) or (used is not None and not rest.strip()):
            return
        self.keep(label)
        if used is None:
            self.doubts.append(f"the {label.name.lower()}, “{printed[:40]}”, cannot be used, and is kept as a note.")
        elif re.search(r"\d", re.sub(r"\([^()]*[a-z][^()]*\)", "", rest, flags=re.I)):
            self.doubts.append(f"the {label.name.lower()}, “{printed[:40]}”, is taken as {used}.")

    def armour_class(self, *, ascending: bool) -> int | None:
        label = AC if self.run.get(AC) else AAC
        text = _tidy(self.run.get(label))
        if not (found := _ARMOUR.match(text)):
            self.settle(label, None, "")
            return None
        value, other = int(found[1]), _other_scale(found)
        if other is not None:
            value = min(value, other)
        elif label == AAC or (ascending and value >= WORST_DESCENDING):
            value = turned(value)
        usable = value if LOWEST_ARMOUR_CLASS <= value <= HIGHEST_ARMOUR_CLASS else None
        self.settle(label, usable, text[found.end(1) if other is None else found.end() :])
        return usable

    def hit_dice(self) -> str:
        text = _tidy(self.run.get(HD))
        if average := _AVERAGE.search(text):
            self.average, text = average[1] or average[2], text.replace(average[0], "").strip()
        if not (found := _HIT_DICE.match(text)):
            self.settle(HD, None, "")
            level = next(filter(None, map(_CLASS_LEVEL.fullmatch, self.run.remarks)), None)
            if level and not text and int(level[1]):
                self.doubts.append(f"there are no hit dice, so the level in “{level[0]}” stands for them.")
                return str(int(level[1]))
            return ""
        rest, plus = text[found.end() :], (found["plus"] or "").replace(" ", "")
        if plus.startswith("-") and -int(plus) > int(found["dice"]) > 1:
            rest, plus = plus + rest, ""  # `3-5` is a range of sizes
        if found["less"]:
            rest = "0"
        used = found["dice"] + plus if found["dice"] else f"{found['points']} hp" if found["points"] else "1/2"
        self.settle(HD, used, rest)
        return used + (found["early"] or "") + found["stars"]

    def routines(self) -> tuple[Routine, ...]:
        blows, damage = self.run.get(ATTACKS), self.run.get(DAMAGE)
        named = tuple(_named_routine(each, self.doubts) for each in self.run.fields if _is_routine(each))
        is_sentence = len(blows.split()) > 6 and not re.search(r"[\d(]", blows)
        found = () if named or is_sentence else attacks.routines(blows, damage, self.doubts)
        is_dealt = any(each.damage or each.weapon for routine in found for each in routine.attacks)
        if damage and (not is_dealt or re.search(r"[a-z] \(", damage)):
            self.keep(DAMAGE)
        # A rate, a range of blows or a bonus to hit has no place in a routine.
        bare = re.sub(r"\([^()]*\)|\d*d\d\S*", "", blows)
        has_more = re.search(r"\d/\d\b(?! ?[a-z])|\d ?[-–] ?\d|\bto\b|[+]", bare)
        if _given(blows) and (has_more or not found):
            self.keep(ATTACKS)
        return named or found

    def morale(self) -> int | None:
        text = _tidy(self.run.get(MORALE))
        found = re.match(r"\d{1,2}(?!\d)", text)
        value = int(found[0]) if found and 2 <= int(found[0]) <= 12 else None
        self.settle(MORALE, value, text[found.end() :] if found else "")
        return value

    def save_as(self) -> str:
        """Read the class and level that it saves as.

        Saving throws that are spelt out become a fact, and may name their class in brackets.
        """
        text = _tidy(self.run.get(SAVE))
        if text and not _CLASS.fullmatch(text):
            self.facts["Saving throws"] = markup.escape(text)
            found = re.search(r"\(([\w -]{1,22})\)$", text)
            text = f"Fighter {found[1]}" if found and found[1].isdecimal() else found[1] if found else ""
        return {"NM": "Normal man", "NH": "Normal human"}.get(text, _spaced(text.replace(":", " ")))

    def group(self, count: str) -> dict[str, Figure]:
        """The figures `group` and `hp`. A list of hit points says how many there are, if nothing else does."""
        text = _tidy(self.run.get(HP)) or self.average
        points: list[int] = []
        at = 0
        while len(points) <= MOST_IN_GROUP and (found := _POINTS.match(text, at)):
            points, at = points + [int(found[1])] * int(found[2] or 1), found.end()
        if 0 in points or len(points) > MOST_IN_GROUP:
            points = []
        if re.fullmatch(r"(\d+)/\1", text):
            points = points[:1]  # present and full
        self.settle(HP, ", ".join(map(str, points)) or None, text[at:].replace("each", ""))
        if len(points) > 1 and count != str(len(points)):
            if count:
                self.doubts.append(f"there are {count} of them, but {len(points)} lots of hit points.")
            count = count or str(len(points))
        if count and not (dice := attacks.dice_of(count)).strip("0"):
            self.facts["Number"], count = markup.escape(count), ""
        figures: dict[str, Figure] = {}
        if count and count != "1":
            figures["group"] = int(dice) if dice.isdecimal() else dice
        if points:
            figures["hp"] = points[0] if len(set(points)) == 1 else ", ".join(map(str, points))
        return figures
