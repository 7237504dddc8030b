"""Text to syntax tree, by recursive descent. All that can be refused before rolling is refused here, with its place.

expression = sum [comparison sum] ["#" label]
sum        = product {("+" | "-") product}
product    = signed {("×" | "/") signed}
signed     = {"+" | "-"} atom ["[" label "]"]
atom       = number | [number | "(" sum ")"] dice | [rounding] "(" sum ")" | "{" sum {"," sum} "}" {selection}
"""

import re
from collections.abc import Callable

from tableside.dice import limits
from tableside.dice.bounds import ENDLESS, bounds, combine, landmarks
from tableside.dice.errors import DiceError
from tableside.dice.tree import (
    _ROUNDINGS,
    Brackets,
    Chain,
    Comparison,
    Condition,
    Dice,
    DigitDice,
    Labelled,
    Negative,
    Node,
    Number,
    Selection,
    Shape,
    _Handful,
    _Pool,
    _Rounded,
)

# One character for one, so that a place in the folded text is the same place in what was typed.
_FOLD = str.maketrans(
    dict.fromkeys("−–—‒‐‑―﹣", "-")
    | dict.fromkeys("*xX✕✖⨯·⋅∗", "×")
    | dict.fromkeys("\u200b\u2060\ufeff", " ")
    | {"÷": "/", "⩽": "≤", "⩾": "≥"}
    | {chr(ord(letter) - 32): letter for letter in "abcdefghijklmnopqrstuvwyz"}
)
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_SIGNS = {"<=": "<=", "=<": "<=", "≤": "<=", ">=": ">=", "=>": ">=", "≥": ">=", "!=": "≠", "<>": "≠", "≠": "≠"}
_SIGNS |= {"==": "=", "=": "=", "<": "<", ">": ">"}
_SELECTIONS = {"kh": (True, True), "kl": (True, False), "k": (True, True)}
_SELECTIONS |= {"dh": (False, True), "dl": (False, False), "d": (False, False)}
# The lookahead keeps a stray word, such as "damage", from being read as an option. Folding has made "max" "ma×".
_NAMED = "(?:[kd][hl]?|r[or]?|min|ma×|c[sf])"
_OPTION = re.compile(rf"!!?(?!=)|{_NAMED}(?![abe-jln-qs-z])")
# After a space, "rocs" and "krakens" are words. Options there stand alone, or run on to a number.
_SPACED_OPTION = re.compile(rf"!|{_NAMED}(?![^\W\d])|{_NAMED}{{2,4}}[0-9]")
# Nor is the d of "10 days" a die, or the x of "1d4 xorn" a sign.
_DIE = re.compile(r"\s*d(?![^\W\df])")
_X_WORD = re.compile(r"\s*×(?!d(?![^\W\df])|(?:floor|ceil|round)\s*\()[^\W\d]")
_NUMBER = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+")


def parse_tree(text: str) -> tuple[Node, str]:
    """The tree, and the label that follows a `#`."""
    return _Parser(text).expression()


def _tidy(label: str) -> str:
    return " ".join("".join(character if character.isprintable() else " " for character in label).split())


def _rounding(node: Node, name: str) -> Node:
    """Apply the rounding `name` to each division that ends an added term of the node, by making `name` its sign."""
    match node:
        case Brackets(inner):
            return Brackets(_rounding(inner, name))
        case Chain(first, (*before, ("/", divisor))):
            return Chain(first, (*before, (name, divisor)))
        case Chain(first, rest) if rest[0][0] in "+-":
            added = tuple((sign, _rounding(each, name) if sign == "+" else each) for sign, each in rest)
            return Chain(_rounding(first, name), added)
    return node


class _Parser:
    def __init__(self, source: str) -> None:
        if len(source) > limits.MAX_LENGTH:
            raise DiceError(f"a roll can be at most {limits.MAX_LENGTH} characters long", source, limits.MAX_LENGTH)
        if not source.strip():
            raise DiceError("there is nothing to roll; try 2d6+1", source, 0)
        self.source = source
        self.text = source.translate(_FULL_WIDTH).translate(_FOLD)
        self.at = 0
        self.depth = 0
        self.dice_so_far = 0
        self.divisions = 0
        self.open_pools = 0

    def error(self, reason: str, at: int | None = None) -> DiceError:
        return DiceError(reason, self.source, self.at if at is None else at)

    def skip_spaces(self) -> int:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return self.at

    def take(self, *tokens: str, spaces: bool = True) -> str:
        """Consumes the first of the tokens that comes next. Otherwise consumes nothing, and returns ""."""
        start = self.at
        if spaces:
            self.skip_spaces()
        for token in tokens:
            if self.text.startswith(token, self.at):
                self.at += len(token)
                return token
        self.at = start
        return ""

    def number(self) -> int | None:
        found = _NUMBER.match(self.text, self.at)
        if found is None:
            return None
        if self.open_pools and "," in found[0]:
            raise self.error("in braces, put a space after a comma, and write thousands without one")
        value = int(found[0].replace(",", ""))
        if value > limits.MAX_NUMBER:
            raise self.error(f"a number can be at most {limits.MAX_NUMBER:,}")
        self.at = found.end()
        return value

    def test(self) -> Node:
        node = self.sum()
        sign = self.take(*_SIGNS)
        return Comparison(node, _SIGNS[sign], self.sum()) if sign else node

    def expression(self) -> tuple[Node, str]:
        node = self.test()
        if self.take("#"):
            return node, _tidy(self.source[self.at :])
        if self.skip_spaces() < len(self.text):
            raise self.error(self.why_unexpected())
        return node, ""

    def why_unexpected(self) -> str:
        character = self.text[self.at]
        if character in ")]}":
            return "this bracket was never opened"
        if character in "<>=≤≥≠":
            return "a roll can have one comparison, outside any brackets"
        if character == ".":
            return "only whole numbers can be used; for a half, write /2"
        if character.isdigit() or character == "(" or re.match("d[0-9%]", self.text[self.at :]):
            return "expected +, −, × or / before this"
        return "this is not dice notation; a label goes after # or in [square brackets]"

    def sum(self) -> Node:
        return self.chain(("+", "-"), self.product)

    def product(self) -> Node:
        return self.chain(("×", "/"), self.signed)

    def chain(self, signs: tuple[str, str], operand: Callable[[], Node]) -> Node:
        first = operand()
        rest: list[tuple[str, Node]] = []
        so_far = None
        while not _X_WORD.match(self.text, self.at) and (sign := self.take(*signs)):
            self.divisions += sign == "/"
            start = self.skip_spaces()
            node = operand()
            low, high = bounds(node)
            if sign == "/" and low <= 0 <= high:
                raise self.error("this divides by zero" if low == high else "this could divide by zero", start)
            so_far = combine(so_far or bounds(first), sign, (low, high))
            if any(limits.MAX_TOTAL < abs(bound) < ENDLESS for bound in so_far):
                raise self.error(f"a total can be at most {limits.MAX_TOTAL:,}", start)
            rest.append((sign, node))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self) -> Node:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        node = self.atom()
        if self.take("["):
            end = self.text.find("]", self.at)
            if end < 0:
                raise self.error("this label is never closed with ]", self.at - 1)
            label, self.at = _tidy(self.source[self.at : end]), end + 1
            node = Labelled(node, label) if label else node
        return Negative(node) if negative else node

    def atom(self) -> Node:
        start = self.skip_spaces()
        if self.take("{"):
            return self.pool(start)
        if name := self.take(*_ROUNDINGS):
            return self.rounded(name, start)
        if self.take("("):
            node = Brackets(*self.enclosed(")", start))
            return self.handful(node, start) if _DIE.match(self.text, self.at) else node
        number = self.number()
        if _DIE.match(self.text, self.at):
            return self.dice(number, start)
        if number is None:
            raise self.error("expected a number or dice, such as 2d6")
        return Number(number)

    def enclosed(self, closer: str, start: int) -> list[Node]:
        self.depth += 1
        if self.depth > limits.MAX_NESTING:
            raise self.error(f"brackets can be nested at most {limits.MAX_NESTING} deep", start)
        inner = [self.sum()]
        while closer == "}" and self.take(","):
            inner.append(self.sum())
        if not self.take(closer):
            if self.skip_spaces() < len(self.text):
                raise self.error(self.why_unexpected())
            raise self.error("this bracket is never closed", start)
        self.depth -= 1
        return inner

    def rounded(self, name: str, start: int) -> Node:
        if not self.take("("):
            raise self.error(f"expected brackets, as in {name}(1d6/2)")
        outside, self.divisions = self.divisions, 0
        (inner,) = self.enclosed(")", start)
        rounded = _rounding(inner, name)
        # Totals are whole at every step, so a fraction cannot be carried any further.
        if self.divisions > (rounded != inner):
            raise self.error(f"{name} takes one division, done last, as in {name}((1d6+1)×3/2)", start)
        self.divisions = outside
        return _Rounded(rounded, name)

    def pool(self, start: int) -> Node:
        self.open_pools += 1
        pool = _Pool(tuple(self.enclosed("}", start)), ())
        self.open_pools -= 1
        while option := self.next_option():
            # Other rollers take {4d6+1d8}kh3 to pick among the dice.
            if option not in _SELECTIONS or len(pool.members) == 1:
                raise self.error("braces keep or drop whole totals, as in {1d6, 1d8}kh1", start)
            pool = pool._replace(selections=(*pool.selections, self.selection(option, len(pool.kept))))
        return pool

    def handful(self, number: Node, start: int) -> Node:
        low, high = bounds(number)
        if low < 0:
            raise self.error("the number of dice could be less than none", start)
        dice = self.dice(high, start)
        assert isinstance(dice, Dice)
        if dice.explode and dice.selections and not dice.compound:
            raise self.error("a rolled number of dice can explode or be kept, but not both", start)
        return _Handful(number, dice)

    def dice(self, number: int | None, start: int) -> Node:
        self.take("d")
        self.dice_so_far += 1 if number is None else number
        if self.dice_so_far > limits.MAX_DICE:
            raise self.error(f"a roll can have at most {limits.MAX_DICE:,} dice", start)
        shape = Shape.FUDGE if self.take("f") else Shape.NUMBERED
        sides = 3 if shape is Shape.FUDGE else self.sides()
        dice = plain = Dice(1 if number is None else number, sides, shape)
        while option := self.next_option():
            dice = self.option(dice, option)
        if number is None and sides in (66, 666):
            if dice is not plain:
                raise self.error(f"d{sides} is read as digits and takes no options; 1d{sides} has {sides} sides", start)
            return DigitDice(len(str(sides)))
        self.check(dice, start)
        return dice

    def sides(self) -> int:
        start = self.skip_spaces()
        sides = 100 if self.take("%") else self.number()
        if sides is None:
            raise self.error("expected the die's sides, as in d6, d% or dF")
        if self.text[start : self.at] in ("00", "000"):
            return int("1" + self.text[start : self.at])
        if not 1 <= sides <= limits.MAX_SIDES:
            raise self.error(f"a die has from 1 to {limits.MAX_SIDES:,} sides", start)
        return sides

    def next_option(self) -> str:
        start = self.at
        found = _OPTION.match(self.text, self.skip_spaces())
        # "1d6 d4" lacks a sign: it does not drop four dice.
        if found is None or (self.at > start and (found[0] == "d" or not _SPACED_OPTION.match(self.text, self.at))):
            self.at = start
            return ""
        self.at = found.end()
        return found[0]

    def selection(self, name: str, available: int) -> Selection:
        start, (keep, highest), number = self.at - len(name), _SELECTIONS[name], self.number()
        selection = Selection(keep, highest, 1 if number is None else number)
        if not 1 <= selection.number <= available - (not keep):
            raise self.error(f"cannot {'keep' if keep else 'drop'} {selection.number} of {available} dice", start)
        return selection

    def option(self, dice: Dice, name: str) -> Dice:
        start = self.at - len(name)
        if name in _SELECTIONS:
            available = limits.MAX_DICE if dice.explode and not dice.compound else len(dice.kept(dice.number))
            return dice._replace(selections=(*dice.selections, self.selection(name, available)))
        if name in ("r", "rr", "ro") and dice.reroll is None:
            return dice._replace(reroll=self.condition(default=dice.faces[0]), reroll_once=name == "ro")
        if name in ("!", "!!") and dice.explode is None:
            return dice._replace(explode=self.condition(default=dice.sides, spaces=False), compound=name == "!!")
        if name == "min" and dice.floor is None:
            return dice._replace(floor=self.face())
        if name == "ma×" and dice.ceiling is None:
            return dice._replace(ceiling=self.face())
        if name == "cs" and dice.success is None:
            return dice._replace(success=self.condition())
        if name == "cf" and dice.failure is None:
            return dice._replace(failure=self.condition())
        raise self.error(f"these dice already have {name.replace('×', 'x')}", start)

    def condition(self, *, default: int | None = None, spaces: bool = True) -> Condition:
        if sign := self.take(*_SIGNS, spaces=spaces):
            return Condition(_SIGNS[sign], -self.face() if self.take("-") else self.face())
        if (face := self.number()) is not None:
            return Condition("=", face)
        if default is None:
            raise self.error("expected the faces to count, as in cs>=8")
        return Condition("=", default)

    def face(self) -> int:
        self.skip_spaces()
        face = self.number()
        if face is None:
            raise self.error("expected a number")
        return face

    def check(self, dice: Dice, start: int) -> None:
        faces = landmarks(dice)
        if not faces:
            raise self.error("every face would be rerolled, for ever", start)
        if all(map(dice.explodes, faces)):
            raise self.error("every face would explode, for ever", start)
        if dice.explode and dice.shape is Shape.FUDGE:
            raise self.error("Fudge dice cannot explode", start)
        if dice.explode and dice.selections and dice.counts and not dice.compound:
            raise self.error("exploding dice can be kept or counted, but not both", start)
        if dice.floor is not None and dice.ceiling is not None and dice.floor > dice.ceiling:
            raise self.error("min is greater than max", start)
