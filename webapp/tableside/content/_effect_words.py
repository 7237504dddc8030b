"""Effects and defences in plain words, for an entry's page and for the card on which one is used."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tableside.content import _effects as words
from tableside.content._effects import Defences, Effect

MODIFIERS = {
    "to_hit": "{} to hit",
    "damage": "{} damage",
    "saves": "{} to saves",
    "morale": "{} morale",
    "foes_to_hit": "attackers {} to hit",
    "ac_bonus": "{} to armour",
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
_MOMENTS = {words.LATER: "later", words.ALWAYS: "always", words.HIT: "on a hit", words.STRUCK: "to whoever strikes it"}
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
    """Tags as a sentence gives them: `silver or magic`."""
    *others, last = [_NAMES.get(each) or each.replace("-", " ") for each in phrases]
    return f"{', '.join(others)} {joiner} {last}" if others else last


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
            + (f" after {heals.after}" if heals.after else "")
            + (f", and rises again in {heals.rises}" if heals.rises else "")
            + (f", except from {named(heals.except_)}" if heals.except_ else "")
        )
    return clauses


def effect_in_words(effect: Effect) -> str:
    """Whom it reaches, and then what it does: `All in the area: 5d6 fire damage; save against spells for half`."""
    whom = "" if effect.summons or effect.spell else ", ".join(_whom(effect))
    text = ": ".join(filter(None, (whom, "; ".join(_does(effect)))))
    return text[:1].upper() + text[1:]


def _whom(effect: Effect) -> Iterator[str]:
    if effect.on not in ("", words.AGAIN):
        yield _MOMENTS.get(effect.on) or f"on a hit with its {effect.on}"
    if effect.missiles:
        yield f"missiles ×{effect.missiles}"
    elif effect.pool:
        yield f"{effect.pool} hit dice of creatures"
    elif effect.is_action:
        yield _GROUPS.get(effect.targets) or f"up to {effect.targets} creatures"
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


def _does(effect: Effect) -> Iterator[str]:
    kind = f"{effect.type} " if effect.type else ""
    modifiers = (
        MODIFIERS[name].format(_signed(name, value).replace("-", "−")) for name, value in effect.modifiers.given.items()
    )
    clauses = (
        effect.attack in ("melee", "missile") and "needs a roll to hit",
        effect.chance and f"{effect.chance} chance",
        effect.spell and f"as {effect.spell}" + (f", at level {effect.level}" if effect.level else ""),
        effect.summons and f"summons {effect.summons}",
        effect.damage and f"{effect.damage} {kind}damage",
        effect.each_round and f"{effect.each_round} {kind}damage in each later round",
        effect.heal and f"heals {effect.heal}",
        effect.drains and f"drains {effect.drains} level{'s' * (effect.drains > 1)}",
        effect.kills and "dies",
        effect.cures and ("comes back to life" if words.DEAD in effect.cures else f"no longer {named(effect.cures)}"),
        effect.condition.replace("-", " "),
        ", ".join(modifiers) + (f" against {named(effect.versus)}" if effect.versus else ""),
        *defences_in_words(effect.defences),
        effect.forbids and "cannot " + " or ".join("cast" if each == "spell" else each for each in effect.forbids),
        _SPECIALS.get(effect.special),
        effect.says,
        effect.after and f"after {effect.after}",
        effect.lasts not in ("", words.PERMANENT) and f"lasts {effect.lasts}",
        effect.save.against and _save(effect),
        effect.uses and f"{effect.uses} use{'s' * (effect.uses > 1)}",
    )
    return (each for each in clauses if each and isinstance(each, str))


def _signed(name: str, value: str) -> str:
    absolute = name in ("ac", "ac_is", "damage_times", "strength_is", "images")
    return value if absolute or value[0] in "+-" else f"+{value}"


def _save(effect: Effect) -> str:
    save = effect.save
    return (
        f"save against {save.against}"
        + (f" at {save.modifier:+}".replace("-", "−") if save.modifier else "")
        + (" for half" if save.passed == words.HALF else f" to be only {save.passed}" if save.passed else "")
        + (f", at {save.alone:+} if alone".replace("-", "−") if save.alone else "")
        + ", if unwilling" * save.unwilling
    )
