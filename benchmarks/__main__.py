"""Runs the benchmarks, and prints their figures as a Markdown table."""

import argparse
import importlib
import os
import pkgutil
import platform
import sys
from contextlib import ExitStack

import benchmarks
from benchmarks import Bench, Figure
from benchmarks.harness.figures import markdown
from tableside.errors import TablesideError
from tableside.sitegen.cache import progress


def main() -> int:
    names = [each.name for each in pkgutil.iter_modules(benchmarks.__path__) if not (each.ispkg or each.name[0] == "_")]
    parser = argparse.ArgumentParser(prog="python build.py bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"all but patches, by default: {', '.join(names)}")
    parser.add_argument("--runs", type=int, default=5, metavar="N", help="each figure is the median of N runs (5)")
    parser.add_argument("--list", action="store_true", help="say what each benchmark measures, and run none")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in names]:
        parser.error(f"there is no benchmark {unknown[0]!r}; choose from {', '.join(names)}")
    if arguments.runs < 1:
        parser.error("--runs must be 1 or more")

    modules = {name: importlib.import_module(f"benchmarks.{name}") for name in arguments.names or names}
    if arguments.list:
        for name, module in modules.items():
            print(f"{name:14}{(module.__doc__ or name).splitlines()[0]}")
        return 0
    if not arguments.names:
        del modules["patches"]  # It is slow, and its figures change only when a library is upgraded.
    figures: list[Figure] = []
    with ExitStack() as stack:
        bench = Bench(arguments.runs, stack)
        for name, module in modules.items():
            progress(f"Measuring {name}")
            for figure in module.measure(bench):
                print("  " + "  ".join(filter(None, figure.cells())), file=sys.stderr)
                figures.append(figure)
    print(f"Medians of {arguments.runs} runs, on {platform.system()} {platform.machine()}, {os.cpu_count()} cores.\n")
    print(markdown(figures))
    return 1 if any(figure.missed for figure in figures) else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except TablesideError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
