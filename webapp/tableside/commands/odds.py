"""tableside odds EXPR"""

from argparse import ArgumentParser, Namespace
from fractions import Fraction

from tableside.commands.output import Output
from tableside.dice import Expression, TooCostly, parse
from tableside.dice.mean import quick_mean
from tableside.dice.odds import Odds, odds

_BAR = 30
_TOO_COSTLY = "The chance of each total would take too long to work out. It can still be rolled."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("dice", nargs="+", metavar="EXPR", help="such as 3d6, 4d6kh3 or 2d6<=8")


def run(arguments: Namespace) -> Output:
    expression = parse(" ".join(arguments.dice).strip())
    try:
        found = odds(expression)
    except TooCostly:
        if (mean := quick_mean(expression)) is None:
            raise
        summary, data = _summary(expression, expression.minimum, expression.maximum, mean, mean_is_exact=True)
        return Output(f"{summary}\n{_TOO_COSTLY}", {**data, "exact": True, "chances": None})
    summary, data = _summary(expression, found.minimum, found.maximum, found.mean, mean_is_exact=found.mean_is_exact)
    if expression.is_comparison:
        chance = found.at_least(1)
        lines = [f"{expression}: succeeds {_percent(chance)} of the time" + (f" ({chance})" if found.exact else "")]
    else:
        lines = [summary, *_chart(found)]
    if not found.exact:
        lines.append("Exploding dice are followed until less than one chance in a million is left.")
    chances = {str(total): str(chance) for total, chance in found.chances.items()}
    return Output("\n".join(lines), {**data, "exact": found.exact, "chances": chances})


def _summary(
    expression: Expression, low: int | None, high: int | None, mean: Fraction, *, mean_is_exact: bool
) -> tuple[str, dict[str, object]]:
    read_as = f"{expression._written} read as " if expression.reinterpreted else ""
    least, most = ("no limit" if end is None else end for end in (low, high))
    decimal = f"{float(mean):.3f}".rstrip("0").rstrip(".")
    about = "" if mean_is_exact and Fraction(decimal) == mean else "about "
    data = {"expression": str(expression), "min": low, "max": high, "mean": str(mean), "mean_is_exact": mean_is_exact}
    return f"{read_as}{expression}: least {least}, most {most}, mean {about}{decimal}", dict(data)


def _chart(found: Odds) -> list[str]:
    width = max(len(str(total)) for total in ("Total", *found.chances))
    likeliest = max(found.chances.values())
    lines = [f"{'Total':>{width}}  {'Chance':>8}  {'At least':>8}  {'At most':>8}"]
    for total, chance in found.chances.items():
        figures = "  ".join(f"{_percent(each):>8}" for each in (chance, found.at_least(total), found.at_most(total)))
        lines.append(f"{total:>{width}}  {figures}  {'#' * round(_BAR * chance / likeliest)}".rstrip())
    return lines


def _percent(chance: Fraction) -> str:
    """Format a chance as a percentage, but never as 0% if it can happen, nor as 100% if it can fail."""
    shown = f"{float(chance):.2%}"
    if 0 < chance < 1:
        return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(shown, shown)
    return shown
