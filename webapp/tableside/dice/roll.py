"""What was rolled, in a form that is easy to show."""

from typing import NamedTuple

from tableside.dice.expression import Expression


def minus(figure: object) -> str:
    """A number, or a text that starts with one, with a real minus sign."""
    text = str(figure)
    return f"−{text[1:]}" if text[:1] == "-" and text[1:2].isdecimal() else text


class Face(NamedTuple):
    """One die as it fell.

    A die that was `rerolled` is also `dropped`. `counted` marks a success, and `failed` a die that `cf` picked out.
    `natural` is the face that came up, where `min` or `max` changed it to `value`.
    """

    value: int
    sides: int
    dropped: bool = False
    exploded: bool = False
    counted: bool = False
    failed: bool = False
    rerolled: bool = False
    natural: int | None = None

    @property
    def text(self) -> str:
        """The face with its signs, for a display that strikes out dropped dice by itself."""
        changed = "" if self.natural is None else f"{minus(self.natural)}→"
        return changed + minus(self.value) + "!" * self.exploded + "✓" * self.counted + "✗" * self.failed

    def __str__(self) -> str:
        return f"~{self.text}~" if self.dropped else self.text


class Group(NamedTuple):
    """The dice of one term, such as `4d6kh3`, in the order in which they fell."""

    faces: tuple[Face, ...]

    def __str__(self) -> str:
        return f"[{', '.join(map(str, self.faces))}]"


class Roll(NamedTuple):
    """The result of rolling an expression.

    `parts` is the working up to the result: pieces of text and groups of faces, to be shown end to end. A comparison
    has `passed`, a `total` of 1 or 0, and the sum that it `tested`.
    """

    expression: Expression
    total: int
    parts: tuple[str | Group, ...]
    passed: bool | None = None
    tested: int | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        """The dice that were kept."""
        groups = (part for part in self.parts if isinstance(part, Group))
        return tuple(face.value for group in groups for face in group.faces if not face.dropped)

    @property
    def working(self) -> str:
        return "".join(map(str, self.parts))

    @property
    def result(self) -> str:
        """The total as it is shown, or a comparison's verdict."""
        if self.passed is None:
            return minus(self.total)
        return "success" if self.passed else "failure"

    def __str__(self) -> str:
        expression = self.expression
        heading = expression.notation
        if expression.reinterpreted:
            heading = f"{expression._written} read as {heading}"
        if expression.label:
            heading = f"{expression.label}, {heading}"
        return f"{heading}: {self.working}{' =' if self.passed is None else ','} {self.result}"
