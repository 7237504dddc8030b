"""Rolls expressions."""

from collections import deque
from collections.abc import Callable
from random import Random

from tableside.dice.errors import DiceError
from tableside.dice.expression import Expression, parse
from tableside.dice.limits import _MAX_REPEATED_THROWS, MAX_THROWS
from tableside.dice.roll import Face, Group, Roll, minus
from tableside.dice.tree import (
    _ROUNDINGS,
    ARITHMETIC,
    COMPARISONS,
    Brackets,
    Chain,
    Comparison,
    Dice,
    DigitDice,
    Labelled,
    Negative,
    Node,
    Number,
    _Handful,
    _Pool,
    _Rounded,
)

_TYPESET = {"-": "−", "/": "÷", "<=": "≤", ">=": "≥"} | dict.fromkeys(_ROUNDINGS, "÷")


class Roller:
    """A source of rolls, seeded from the system's entropy. A seed gives the same rolls on every platform."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = Random(seed)

    def roll(self, expression: str | Expression) -> Roll:
        return _Throw(parse(expression), self._face).roll()

    def _roll_times(self, expression: str, times: int) -> list[Roll]:
        """Roll one expression several times, with one limit on the number of dice thrown in all."""
        parsed, rolls, throws = parse(expression), [], 0
        for _ in range(times):
            throw = _Throw(parsed, self._face)
            rolls.append(throw.roll())
            throws += throw.throws
            if throws > _MAX_REPEATED_THROWS:
                reason = f"{times:,} rolls pass the limit of {_MAX_REPEATED_THROWS:,} dice in all. Roll it fewer times"
                raise DiceError(reason, parsed.source)
        return rolls

    def die(self, sides: int) -> int:
        """One die, from 1 to `sides`."""
        if sides < 1:
            raise DiceError(f"a die cannot have {sides} sides")
        return self._face(1, sides)

    def _face(self, low: int, high: int) -> int:
        # Python promises a stable sequence for random() alone: randrange has changed between versions. Its 53 bits
        # are taken as an integer, and the remainder that would favour the low faces is thrown back.
        sides = high - low + 1
        if sides > 2**53:
            raise DiceError("that die has too many sides")
        fair = 2**53 - 2**53 % sides
        while (bits := int(self._random.random() * 2**53)) >= fair:
            pass
        return low + bits % sides


class ScriptedRoller(Roller):
    """Gives faces that were chosen beforehand. `remaining` holds those not yet used."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self.remaining = deque(faces)

    def _face(self, low: int, high: int) -> int:
        die = f"d{high}" if low == 1 else "dF"
        if not self.remaining:
            raise DiceError(f"no face was given for the next {die}")
        if not low <= self.remaining[0] <= high:
            raise DiceError(f"a {die} cannot show {self.remaining[0]}")
        return self.remaining.popleft()


def scripted(*faces: int) -> ScriptedRoller:
    """A roller that gives these faces in order. A d66 takes two, and a Fudge die takes −1, 0 or 1."""
    return ScriptedRoller(faces)


class _Throw:
    """One roll in progress: it walks the tree, writes down the working, and keeps to the budget."""

    def __init__(self, expression: Expression, face: Callable[[int, int], int]) -> None:
        self.expression = expression
        self.face = face
        self.throws = 0
        self.parts: list[str | Group] = []
        self.tested: int | None = None

    def roll(self) -> Roll:
        total = self.total(self.expression.tree)
        passed = None if self.tested is None else bool(total)
        return Roll(self.expression, total, tuple(self.parts), passed, self.tested)

    def write(self, text: str) -> None:
        if self.parts and isinstance(last := self.parts[-1], str):
            self.parts[-1] = last + text
        else:
            self.parts.append(text)

    def total(self, node: Node) -> int:
        match node:
            case Dice():
                return self.dice(node)
            case Number(value):
                self.write(str(value))
                return value
            case Chain(first, rest):
                total = self.total(first)
                for sign, operand in rest:
                    self.write(f" {_TYPESET.get(sign, sign)} ")
                    total = ARITHMETIC[sign](total, self.total(operand))
                return total
            case DigitDice(digits):
                faces = [self.face(1, 6) for _ in range(digits)]
                self.parts.append(Group(tuple(Face(face, 6) for face in faces)))
                return int("".join(map(str, faces)))
            case Negative(inner):
                self.write("−")
                return -self.total(inner)
            case Brackets(inner):
                self.write("(")
                total = self.total(inner)
                self.write(")")
                return total
            case _Rounded(inner, name):
                self.write(name)
                return self.total(Brackets(inner))
            case _Pool():
                return self.pool(node)
            case _Handful(number, most):
                dice = node.of(self.total(number))
                self.write(f" → {dice.number}d{'F' if most.faces[0] < 1 else most.sides} ")
                return self.dice(dice)
            case Labelled(inner, label):
                total = self.total(inner)
                self.write(f" {label}")
                return total
            case Comparison(left, sign, right):
                self.tested = self.side(left)
                self.write(f" {_TYPESET.get(sign, sign)} ")
                return int(COMPARISONS[sign](self.tested, self.side(right)))

    def side(self, node: Node) -> int:
        """Roll one side of a comparison or one member of a pool, and write its total unless it is a plain number."""
        total = self.total(node)
        if str(node) != str(total):
            self.write(f" = {minus(total)}")
        return total

    def pool(self, pool: _Pool) -> int:
        """Roll each member of a pool, and sum those that are kept. The dice of the others are shown as dropped."""
        members = []
        for at, member in enumerate(pool.members):
            self.write(", " if at else "{")
            start = len(self.parts)
            total = self.total(member) if isinstance(member, Dice) and member.number == 1 else self.side(member)
            members.append((total, start, len(self.parts)))
        self.write("}" + "".join(map(str, pool.selections)))
        members.sort()
        for _, start, stop in members[: pool.kept.start] + members[pool.kept.stop :]:
            for at in range(start, stop):
                if isinstance(part := self.parts[at], Group):
                    self.parts[at] = Group(tuple(face._replace(dropped=True) for face in part.faces))
        return sum(members[at][0] for at in pool.kept)

    def dice(self, dice: Dice) -> int:
        faces: list[Face] = []
        for _ in range(dice.number):
            (self.compounded if dice.compound else self.one_die)(dice, faces)
        if dice.selections:
            standing = [place for place, face in enumerate(faces) if not face.dropped]
            standing.sort(key=lambda place: faces[place].value)
            kept = dice.kept(len(standing))
            for place in standing[: kept.start] + standing[kept.stop :]:
                faces[place] = faces[place]._replace(dropped=True)
        if dice.counts:
            faces = [face if face.dropped else _judged(face, dice) for face in faces]
        self.parts.append(Group(tuple(faces)))
        return sum(dice.score(face.value) for face in faces if not face.dropped)

    def one_die(self, dice: Dice, faces: list[Face]) -> None:
        """Adds a die to `faces`, with its rerolls and the dice that it explodes into."""
        exploded = True
        while exploded:
            face = self.throw(dice)
            while dice.reroll is not None and dice.reroll.holds(face):
                faces.append(Face(face, dice.sides, dropped=True, rerolled=True))
                face = self.throw(dice)
                if dice.reroll_once:
                    break
            exploded, value = dice.explodes(face), dice.clamp(face)
            faces.append(Face(value, dice.sides, exploded=exploded, natural=None if value == face else face))

    def compounded(self, dice: Dice, faces: list[Face]) -> None:
        """Adds a die to `faces` whose value includes its explosions."""
        fallen: list[Face] = []
        self.one_die(dice._bare(), fallen)
        faces += [face for face in fallen if face.rerolled]
        added = tuple(face.value for face in fallen if not face.rerolled)
        total, exploded = sum(added), len(added) > 1
        value = dice.clamp(total)
        faces.append(Face(value, dice.sides, exploded=exploded, natural=None if value == total else total))

    def throw(self, dice: Dice) -> int:
        self.throws += 1
        if self.throws > MAX_THROWS:
            raise DiceError(f"rerolls and explosions passed the limit of {MAX_THROWS:,} dice", self.expression.source)
        faces = dice.faces
        return self.face(faces[0], faces[-1])


def _judged(face: Face, dice: Dice) -> Face:
    return face._replace(
        counted=dice.success is not None and dice.success.holds(face.value),
        failed=dice.failure is not None and dice.failure.holds(face.value),
    )
