"""Turns a tree into icepool's work, and prices that work before any of it is done.

icepool has no limits of its own, and 100d100 takes it many seconds. Costs are in microseconds of native CPython,
fitted to timings of icepool 2.2.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from math import ceil, comb, log, log2, prod
from typing import Any, NamedTuple

from tableside.dice.bounds import Bounds, bounds, combine
from tableside.dice.errors import TooCostly
from tableside.dice.mean import MOST_FACES_LISTED, face_weights
from tableside.dice.tree import (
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

BUDGET = 330_000  # A second in the browser, where Python runs about three times slower.
NEGLIGIBLE = 1e-6  # Explosions are followed until the chance of any more is below this.
_MOST_POOL_FACES = 200  # icepool recurses once for each face of a pool.
_MOST_EXPLOSIONS = 200


class Plan(NamedTuple):
    """A distribution that is not yet worked out, with the estimates that its cost is judged by.

    `make` gives an icepool die of at most `size` totals, within `span`, whose weights have about `bits` bits.
    """

    make: Callable[[], Any]
    size: int
    span: Bounds
    bits: float


def _icepool() -> Any:
    import icepool  # Slower to import than the rest of the dice together, and rolling never needs it.

    return icepool


class Planner:
    """Makes a `Plan` for a tree, and adds up what it will cost.

    Raises `TooCostly` as soon as the work planned passes the budget. `exact` is false once a tail is cut off.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self.cost = 0.0
        self.exact = True

    def spend(self, cost: float) -> None:
        self.cost += cost
        self.require(self.cost <= BUDGET)

    def require(self, affordable: bool) -> None:
        if not affordable:
            raise TooCostly("exact odds would take too long to work out, but it can still be rolled", self.source)

    def plan(self, node: Node) -> Plan:
        match node:
            case Number(value):
                return self.weighted({value: 1})
            case Dice():
                return self.dice(node)
            case DigitDice() | _Pool(_, ()):
                return self.plan(node.as_sum())
            case Negative(inner):
                return self.operate(self.weighted({0: 1}), "-", self.plan(inner))
            case Brackets(inner) | Labelled(inner, _) | _Rounded(inner, _):
                return self.plan(inner)
            case _Pool(members, _):
                plans = {name: self.plan(member) for name, member in {str(each): each for each in members}.items()}
                return self._kept_of([plans[str(member)] for member in members], node.kept, node)
            case _Handful():
                return self._handful(node)
            case Chain(first, rest):
                so_far = self.plan(first)
                for sign, operand in rest:
                    so_far = self.operate(so_far, sign, self.plan(operand))
                return so_far
            case Comparison(left, sign, right):
                gap = self.operate(self.plan(left), "-", self.plan(right))
                self.spend(5 * gap.size)
                return Plan(lambda: gap.make().map(lambda by: int(COMPARISONS[sign](by, 0))), 2, (0, 1), gap.bits)

    def weighted(self, ways: Mapping[int, int]) -> Plan:
        self.spend(50 + 3 * len(ways))
        return Plan(lambda: _icepool().Die(ways), len(ways), (min(ways), max(ways)), log2(sum(ways.values())))

    def operate(self, left: Plan, sign: str, right: Plan) -> Plan:
        low, high = combine(left.span, sign, right.span)
        size = min(left.size * right.size, high - low + 1)
        bits = left.bits + right.bits
        self.spend(_operation_cost(left.size * right.size, size, bits))
        return Plan(lambda: ARITHMETIC[sign](left.make(), right.make()), size, (low, high), bits)

    def dice(self, dice: Dice) -> Plan:
        if not dice.number:
            return self.weighted({0: 1})
        self.require(dice.sides <= MOST_FACES_LISTED)
        if dice._judges_sums:
            one = self.dice(dice._bare()._replace(number=1))
            if not dice.selections:
                return self.sum_of(dice.number, self._kept_of([one], range(1), dice._replace(number=1)))
            kept = dice.kept(dice.number)
            return self._kept_of([one] * dice.number, kept, dice) if kept else self.weighted({0: 1})
        self.spend(2 * dice.sides)
        last, exploding = face_weights(dice)
        self.exact = self.exact and not exploding
        if dice.selections:
            return self.pool(dice, last, exploding)
        return self.sum_of(dice.number, self.one_die(dice, last, exploding))

    def one_die(self, dice: Dice, last: Counter[int], exploding: Counter[int]) -> Plan:
        """Plan the score of one die with its explosions, working from the last throw back to the first."""
        scores: Counter[int] = Counter()
        # The deepest throw is one that stops. A die cut off as it exploded could give a total that no roll can.
        for value, ways in last.items():
            scores[dice.score(value)] += ways
        chance = exploding.total() / (exploding.total() + last.total())
        for _ in range(ceil(log(NEGLIGIBLE / dice.number, chance)) if exploding else 0):
            self.spend(len(last) + len(exploding) * len(scores))
            deeper, all_ways, scores = scores, scores.total(), Counter()
            for value, ways in last.items():
                scores[dice.score(value)] += ways * all_ways
            for value, ways in exploding.items():
                score = dice.score(value)
                for more, more_ways in deeper.items():
                    scores[score + more] += ways * more_ways
            self.spend(len(scores) * all_ways.bit_length() / 1000)
        return self.weighted(scores)

    def sum_of(self, number: int, die: Plan) -> Plan:
        low, high = die.span
        size = die.size
        for so_far in range(2, number + 1):
            pairs = size * die.size
            size = min(pairs, so_far * (high - low) + 1)
            self.spend(_operation_cost(pairs, size, so_far * die.bits))

        def make() -> Any:
            # A loop, because icepool's own `number @ die` recurses once for each die.
            total = one = die.make()
            for _ in range(number - 1):
                total += one
            return total

        return Plan(make, size, (number * low, number * high), number * die.bits)

    def pool(self, dice: Dice, last: Counter[int], exploding: Counter[int]) -> Plan:
        """Plan dice of which only some are kept. Explosions add dice, so each number of explosions has its own pool."""
        faces = last + exploding
        self.require(len(faces) <= _MOST_POOL_FACES)
        shares = self.explosion_shares(dice.number, exploding.total(), faces.total())
        for explosions in range(len(shares)):
            size = dice.number + explosions
            self.spend(_pool_cost(len(faces), size, dice.kept(size)))

        def total(explosions: int) -> Any:
            icepool = _icepool()
            members = [icepool.Die(last)] * dice.number + ([icepool.Die(exploding)] * explosions if explosions else [])
            kept = dice.kept(len(members))
            if not kept:
                return icepool.Die([0])
            chosen = icepool.Pool(members)[kept.start : kept.stop]
            # A plain `sum()` uses a shared evaluator, which keeps its working for ever: megabytes for each pool.
            return chosen.sum(dice.score)

        def make() -> Any:
            totals = [total(explosions) for explosions in range(len(shares))]
            _forget_pools()
            return _icepool().Die(totals, times=shares)

        largest = dice.number + len(shares) - 1
        scores = [dice.score(value) for value in faces]
        low, high = combine((min(scores), max(scores)), "×", (len(dice.kept(dice.number)), len(dice.kept(largest))))
        return Plan(make, high - low + 1, (low, high), largest * log2(faces.total()))

    def _kept_of(self, members: list[Plan], kept: range, node: _Pool | Dice) -> Plan:
        """Plan the sum of the members' totals at the positions `kept`, when they are sorted from lowest to highest.

        If `node` is compounding dice, each total is first clamped and scored by their options.
        """
        judge = node if isinstance(node, Dice) else None

        def score(total: int) -> int:
            return judge.score(judge.clamp(total)) if judge else total

        alike = Counter(members)
        low, high = min(each.span[0] for each in alike), max(each.span[1] for each in alike)
        faces, bits = min(sum(each.size for each in alike), high - low + 1), sum(each.bits for each in members)
        scores = (-1, 1) if judge and judge.counts else (score(low), score(high))
        span = _within(combine(scores, "×", (len(kept), len(kept))), node)
        size = min(span[1] - span[0] + 1, faces ** len(kept))
        is_an_end = len(kept) == 1 and kept[0] in (0, len(members) - 1)
        if is_an_end:
            self.spend(len(members) * _operation_cost(4 * faces, faces, bits))
        else:
            self.require(faces <= _MOST_POOL_FACES)
            # icepool follows each set of members that can be left. Totals that lie far apart have many more sums.
            sets = prod(number + 1 for number in alike.values()) / (max(alike.values()) + 1)
            self.spend((_pool_cost(faces, len(members), kept) + size * faces / 5) * (1 + sets / 3))

        def make() -> Any:
            icepool, dice = _icepool(), [die for each, number in alike.items() for die in [each.make()] * number]
            if is_an_end:
                return (icepool.highest if kept[0] else icepool.lowest)(dice).map(score)
            total = icepool.Pool(dice)[kept.start : kept.stop].sum(score)
            _forget_pools()
            return total

        return Plan(make, size, span, bits)

    def _handful(self, handful: _Handful) -> Plan:
        number = self.plan(handful.number)
        least, most = _within(number.span, handful.number)
        plans = {each: self.dice(handful.of(each)) for each in range(least, most + 1)}
        low, high = min(each.span[0] for each in plans.values()), max(each.span[1] for each in plans.values())
        totals, bits = sum(each.size for each in plans.values()), number.bits + plans[most].bits
        self.spend(_operation_cost(totals, totals, bits))
        size = min(totals, high - low + 1)
        return Plan(lambda: number.make().map(lambda each: plans[each].make()), size, (low, high), bits)

    def explosion_shares(self, number: int, exploding: int, all_ways: int) -> list[int]:
        """The relative chances of 0, 1, 2... explosions among `number` dice: a negative binomial distribution."""
        chance = exploding / all_ways
        most = 0
        term = covered = (1 - chance) ** number
        while covered < 1 - NEGLIGIBLE:
            most += 1
            self.require(most <= _MOST_EXPLOSIONS)
            term *= chance * (number + most - 1) / most
            covered += term
        return [comb(number + k - 1, k) * exploding**k * all_ways ** (most - k) for k in range(most + 1)]


def _within(span: Bounds, node: Node) -> Bounds:
    """A rough span, cut to the bounds that the parser checked."""
    low, high = bounds(node)
    return max(span[0], low), min(span[1], high)


def _forget_pools() -> None:
    _icepool().Pool.clear_cache()
    _icepool().math.comb_row_cache.clear()


def _operation_cost(pairs: int, size: int, bits: float) -> float:
    return 30 + pairs * (0.4 + bits / 1500) + 2.5 * size


def _pool_cost(faces: int, size: int, kept: range) -> float:
    # icepool works in from whichever end of the sorted dice reaches the last kept die sooner.
    reach = min(kept.stop, size - kept.start)
    return 300 + faces**2 * (1 + len(kept) * reach * (0.5 + 0.02 * reach)) + faces * size * (15 + 4 * reach + size / 50)
