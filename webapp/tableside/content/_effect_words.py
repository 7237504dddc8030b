"""Effects and defences in plain words, for an entry's page and for the card on which one is used."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from tableside.content import _effects as words
from tableside.content._effects import Defences, Effect
from tableside.content.entries import Entry, Item, Monster, Spell
from tableside.content.library import Library
from tableside.content.markup import _capital, signed
from tableside.content.tables import Table
from tableside.content.texts import _SUMMONED

MODIFIERS = {
    "to_hit": "{} to hit",
    "damage": "{} damage",
    "saves": "{} to saves",
    "morale": "{} morale",
    "foes_to_hit": "attackers {} to hit",
    "ac_bonus": "{} to AC",
    "ac": "AC {} unless already better",
    "ac_is": "AC {}",
    "damage_times": "melee damage ×{}",
    "taken_a_die": "{} on each die of damage taken",
    "strength": "{} Strength",
    "strength_is": "Strength {}",
    "images": "{} images",
}
_GROUPS = {
    words.SELF: "its user",
    words.ONE: "one creature",
    words.AREA: "all in the area",
    words.ALLIES: "allies in the area",
    words.FOES: "foes in the area",
}
_MOMENTS = {
    words.LATER: "when it applies",
    words.ALWAYS: "all the time",
    words.HIT: "on a hit",
    words.STRUCK: "to whoever hits it in melee",
}
_ATTACKS = {"melee": "needs a roll to hit", "missile": "needs a roll to hit", "none": "needs no roll to hit"}
_ENDS = {"attack": "attacks", "spell": "casts a spell", "enchanted melee": "fights an enchanted creature in melee"}
_FORMULA = re.compile(r"\{([^{}]+)\}")
_PER_LEVEL = re.compile(r"([+−]?)\{(?:(\d+) ?\* ?)?L\}(d\d+)?( [a-z]+)?")
_SIGNS = {"L": "level", "H": "its hit points", "*": " × ", "//": " ÷ ", "/": " ÷ ", "+": " + ", "−": " − ", ",": ", "}
_SPECIALS = {"dispel": "ends the spells on them", "rust": "rusts their metal"}
_NAMES = {
    "magic": "magic",
    "all": "everything",
    "enchanted melee": "the blows of enchanted creatures",
    "melee": "blows in melee",
    "other-alignment": "another alignment",
    **{each: f"{each}s" for each in ("spell", "weapon", "missile", "attack", "ordinary weapon", "ordinary missile")},
    **{f"+{plus}": f"weapons of +{plus} or better" for plus in range(1, 6)},
}


def named(phrases: Iterable[str], joiner: str = "or") -> str:
    """Join tags into a phrase for a sentence, such as `silver or magic`."""
    *others, last = [_NAMES.get(each) or each.replace("-", " ") for each in phrases]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def _amount(form: str, amount: str) -> str:
    """Put dice, a number or a length of time into the clause `form`, with any formula in words.

    `{L}d6` in `{} damage` gives `1d6 damage per level`. An empty amount gives an empty clause.
    """
    amount = re.sub(r"^(1 [a-z]+)s$", r"\1", amount.replace("-", "−"))
    if amount == "{H}" and form.startswith("{} "):
        return f"{form[3:]} equal to its hit points"
    if found := _PER_LEVEL.fullmatch(amount):
        sign, count, die, unit = found.groups("")
        unit = unit if count or die else unit.removesuffix("s")
        return form.format(f"{sign}{count or 1}{die}{unit}") + " per level"
    return amount and form.format(_FORMULA.sub(_formula, amount))


def _formula(found: re.Match[str]) -> str:
    text = re.sub(r"//|[LH*/+−,]", lambda sign: _SIGNS[sign[0]], found[1].replace(" ", "").replace("-", "−")).strip()
    if capped := re.fullmatch(r"(min|max)\(([^,]+), (\d+)\)", text):
        text = f"{capped[2]}, at {'most' if capped[1] == 'min' else 'least'} {capped[3]}"
    return f"({text}{', rounding down' * ('//' in found[1])})"


def entry_in_words(entry: Entry, library: Library) -> list[tuple[str, str]]:
    """All that the fight tracker takes from an entry's effects, defences and weapon, as labels and sentences."""
    lines = []
    if isinstance(entry, Item) and (weapon := entry.figures.get("weapon")):
        bonus = entry.figures.get("bonus")
        lines.append(("Weapon", f"{weapon} {_signed('bonus', str(bonus)).replace('-', '−') if bonus else ''}"))
    if isinstance(entry, Monster):
        for name, defences in (("", entry.defences), *((each.name, each.defences) for each in entry.routines)):
            lines.append((", ".join(filter(None, (name, "defences"))), "; ".join(defences_in_words(defences))))
    for effect in entry.effects:
        label = ", ".join(filter(None, (effect.routine, effect.use))) or "Effect"
        lines.append((label, ". ".join(filter(None, (effect_in_words(effect, library), effect.note)))))
    if isinstance(entry, Spell):
        lines.append(("Lasts", _amount("{}", entry.lasts)))
    return [(_capital(label), _capital(text.strip())) for label, text in lines if text]


def defences_in_words(defences: Defences) -> list[str]:
    """A clause for each defence."""
    lists = {
        "harmed only by {}": (defences.harmed_only_by, "or"),
        "immune to {}": (defences.immune, "and"),
        "half damage from {}": (defences.half_damage, "and"),
        "always saves against {}": (defences.always_saves, "and"),
    }
    clauses = [form.format(named(*phrases)) for form, phrases in lists.items() if phrases[0]]
    if defences.magic_resistance:
        clauses.append(f"{defences.magic_resistance}% magic resistance")
    if (heals := defences.regeneration).points:
        clauses.append(
            f"regenerates {heals.points} a round"
            + _amount(" after {}", heals.after)
            + _amount(", and rises again in {}", heals.rises)
            + (f", except from {named(heals.except_)}" if heals.except_ else "")
        )
    return clauses


def effect_in_words(effect: Effect, library: Library | None = None) -> str:
    """Word whom an effect reaches and what it does: `All in the area: 5d6 fire damage; save against spells for half`.

    `library` has the titles of its spell and of what it summons. Without one, they are made from their ids.
    """
    return _capital(": ".join(filter(None, (", ".join(_whom(effect)), "; ".join(_does(effect, library))))))


def _title(entry_id: str, library: Library | None) -> str:
    found = library.get(entry_id) if library else None
    return found.title if found else entry_id.rpartition("/")[2].replace("-", " ")


def _whom(effect: Effect) -> Iterator[str]:
    if effect.on not in ("", words.AGAIN):
        yield _MOMENTS.get(effect.on) or f"on a hit with its {effect.on}"
    if effect.missiles:
        yield _amount("{} missile" + "s" * (effect.missiles not in ("1", "{L}")), effect.missiles)
    elif effect.pool:
        yield _amount("{} hit dice of creatures", effect.pool)
    elif effect.is_action and not (effect.summons or effect.spell):
        noun = "creature" if effect.targets in ("1", "{L}") else "creatures"
        yield _GROUPS.get(effect.targets) or _amount(f"up to {{}} {noun}", effect.targets)
    for unit, least, most in (("hit dice", effect.least_hd, effect.most_hd), ("hp", effect.least_hp, effect.most_hp)):
        if least or most:
            band = f"{least} to {most}" if least and most else f"up to {most}" if most else f"at least {least}"
            yield f"of {band} {unit} each".replace("+0", "")
    if effect.single_from:
        yield f"or just one of {effect.single_from} hit dice or more"
    if effect.only:
        yield f"if {named(effect.only)}"
    if effect.never:
        yield f"not {named(effect.never)}"


def _does(effect: Effect, library: Library | None) -> Iterator[str]:
    kind = f"{effect.type} " if effect.type else ""
    level = f", at level {effect.level}" if effect.level else ""
    modifiers = (_amount(MODIFIERS[name], _signed(name, value)) for name, value in effect.modifiers.given.items())
    clauses = (
        _ATTACKS.get(effect.attack),
        effect.chance and f"{effect.chance} chance",
        effect.spell and f"as the spell {_title(effect.spell, library)}{level}",
        effect.summons and _summoned(effect.summons, library),
        _amount(f"{{}} {kind}damage", effect.damage),
        effect.each_round and _amount(f"{{}} {kind}damage", effect.each_round) + " in each later round",
        *_cured(effect.cures),
        _amount("heals {}", effect.heal),
        effect.drains and f"drains {effect.drains} level{'s' * (effect.drains > 1)}",
        effect.kills and "dies",
        effect.condition.replace("-", " "),
        ", ".join(modifiers) + (f" against {named(effect.versus)}" if effect.versus else ""),
        *defences_in_words(effect.defences),
        effect.forbids and "cannot " + " or ".join("cast" if each == "spell" else each for each in effect.forbids),
        _SPECIALS.get(effect.special),
        effect.says,
    )
    terms = (
        not (effect.damage or effect.each_round) and effect.type and f"counts as {effect.type}",
        _amount("starts after {}", effect.after),
        words.PERMANENT if effect.lasts == words.PERMANENT else _amount("lasts {}", effect.lasts),
        effect.ends and "ends if it " + " or ".join(_ENDS.get(each) or f"uses {each}" for each in effect.ends),
        effect.stacks and "each dose adds to the last",
        effect.save.against and _save(effect),
        effect.survival and f"a character must roll {effect.survival} survival or be dead",
        effect.on == words.AGAIN and "can be used again while it lasts",
        effect.free and "takes no action",
        effect.uses and f"{effect.uses} use{'s' * (effect.uses > 1)}",
    )
    does = clauses if any(clauses) or not effect.is_action else ("is marked as affected",)
    return (each for each in (*does, *terms) if each and isinstance(each, str))


def _summoned(summons: str, library: Library | None) -> str:
    text = re.sub(r"(?<=[\d})]) (?=[a-z][a-z0-9-]*/)", " × ", summons)
    text = _SUMMONED.sub(lambda found: _title(found[0], library), _FORMULA.sub(_formula, text))
    return f"summons by a roll on {text}" if library and isinstance(library.get(summons), Table) else f"summons {text}"


def _cured(cures: Sequence[str]) -> Iterator[str]:
    if words.DEAD in cures:
        yield "comes back to life"
    if conditions := [each for each in cures if each in words.CONDITIONS]:
        yield f"no longer {named(conditions)}"
    if types := [each for each in cures if each in words.TYPES]:
        yield f"cures {named(types, 'and')}"


def _signed(name: str, value: str) -> str:
    absolute = name in ("ac", "ac_is", "damage_times", "strength_is", "images")
    return value if absolute or value[0] in "+-−" else f"+{value}"


def _save(effect: Effect) -> str:
    save = effect.save
    return (
        f"save against {save.against}"
        + (f" at {signed(save.modifier)}" if save.modifier else "")
        + {"": " negates", words.HALF: " for half"}.get(save.passed, f" to be only {save.passed.replace('-', ' ')}")
        + (f", at {signed(save.alone)} if alone" if save.alone else "")
        + ", if unwilling" * save.unwilling
    )
