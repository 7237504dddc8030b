"""Reads rolls that have words around them, as in books and chat windows: `2d6 rats`, `2-in-6`, `/r 1d20`."""

import re

from tableside.dice import limits
from tableside.dice.errors import DiceError
from tableside.dice.expression import Expression, _read_as
from tableside.dice.parser import _FOLD, _FULL_WIDTH, _Parser, _tidy
from tableside.dice.tree import Comparison, Dice, Node, Number

_COMMAND = re.compile(r"^(\s*(?:\[\[\s*)?)((?:[/!](?:gm?)?r(?:oll)?|roll)(?![a-z]):?)", re.IGNORECASE)
_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_CHANCE = re.compile(r"\s*(?:1-)?([0-9]+)[\s-]*in[\s-]*(?=[0-9])")
# A label may touch its number only if it is a unit, so that `2d6kx` and `1d6!p` are not taken for labels.
_UNIT = re.compile(r"""(?<=[0-9])(?:(?:[gscehxp]p|ft|yds?|lbs?)\b|['"’”′″%])""", re.IGNORECASE)
_MARKS = dict.fromkeys("'’′", "feet") | dict.fromkeys('"”″', "inches") | {"%": "per cent"}
_WORDS = re.compile(r"[,:]?\s+(?=[(\"“]?[^\W\d])")
_OPTION = re.compile(r"\W*(?:k[hlkx]*|[hl]k|d[hlf]?|ld|r[or]?|min|max|c[sf]|[ehl]|drop|keep$)(?![\w'’-])")
_SIGN = re.compile(r"[+*×/÷^<>=≤≥≠!\[\]{}]|(?<![^\W\d])-|-(?![^\W\d])|\bd%")
_ARITHMETIC = re.compile(
    r"(?<![\w-])(?:x|df|plus|minus|add|subtract|divided?|multipl(?:y|ied)|times [^\W\d]*(?:level|hd|dice)|squared"
    r"|half|halved?|doubled?|tripled?|twice|thrice|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|twenty|fifty|dozen|hundred|thousand|million|round(?:ed|ing)? (?:up|down|off)|ceil|minimum|maximum"
    r"|(?:dis)?adv(?:antage)?|dis|explod(?:e|es|ing)|compound(?:ing)?|re-?roll(?:s|ing)?|highest|lowest|best|worst"
    r"|(?:keep|drop|take|discard|ignore)(?:ing|ping)? (?:the )?(?:high|low|top|bottom|ones|larg|small|middle)\w*)"
    r"(?![\w-])"
)


def read(text: str) -> Expression:
    """Parse a roll, and take the words after it as its label. Raises `DiceError` if they may be more of the roll."""
    _Parser(text)  # It refuses a text that is too long.
    try:
        parser = _Parser(_unwrapped(text))
        chance = _chance(parser)
        tree = chance or parser.test()
        written = parser.source[: parser.at].strip()
        words, label = _labels(parser)
    except DiceError as error:
        raise DiceError(error.reason, text, error.position) from None
    expression = _read_as(tree, ", ".join(filter(None, (words, label))), text)
    expression._written = written
    expression.reinterpreted |= chance is not None
    if words and not (parser.dice_so_far or expression.reinterpreted):
        raise DiceError("there are no dice here; try 2d6+1", text)
    return expression


def _unwrapped(text: str) -> str:
    """Remove a chat command and `[[ ]]` from the text, padding with spaces so that no other character moves."""
    text = _COMMAND.sub(lambda found: found[1] + " " * len(found[2]), text)
    whole = _INLINE.match(text, len(text) - len(text.lstrip()))
    if whole and not re.search("[0-9]", text[whole.end() :].partition("#")[0]):
        return f"{text[: whole.start()]}  {whole[1]}  {text[whole.end() :]}"
    roll, mark, label = text.partition("#")
    return _INLINE.sub(r"( \1 )", roll) + mark + label


def _chance(parser: _Parser) -> Node | None:
    if not (found := _CHANCE.match(parser.text)):
        return None
    parser.at = found.end()
    sides = parser.number() or 0
    if not max(1, int(found[1])) <= sides <= limits.MAX_SIDES:
        raise parser.error(f"a chance is like 2-in-6: so many of a die's sides, up to {limits.MAX_SIDES:,}", 0)
    return Comparison(Dice(1, sides), "<=", Number(int(found[1])))


def _labels(parser: _Parser) -> tuple[str, str]:
    """The words that follow the roll, and those after a `#`."""
    source, start = parser.source, parser.at
    words, _, label = source[start:].partition("#")
    if not parser.text[start : start + len(words)].strip():
        return "", _tidy(label)
    if found := _WORDS.match(source, start):
        words = words[found.end() - start :]
        parser.at = found.end()
    elif not _UNIT.match(source, start):
        parser.skip_spaces()
        raise parser.error(parser.why_unexpected())
    plain = "".join(each if each.isalpha() else each.translate(_FOLD) for each in words.translate(_FULL_WIDTH))
    plain = " ".join(plain.lower().split())
    if re.match("d[0-9%]", plain):
        raise parser.error(parser.why_unexpected())
    if any(map(str.isnumeric, plain)) or _SIGN.search(plain) or _OPTION.match(plain) or _ARITHMETIC.search(plain):
        raise parser.error("this may be more of the roll: write it as in 2d6+3 or 4d6kh3, or put # before a label")
    mark = _MARKS.get(words[0])
    return _tidy(f"{mark} {words[1:]}" if mark and not found else words), _tidy(label)
