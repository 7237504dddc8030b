"""The `tableside` command.

Each command is a module in `tableside.commands` with `add_arguments(parser)` and `run(arguments) -> Output | None`.
Only the one that is asked for is imported.
"""

from __future__ import annotations

import argparse
import importlib
import io
import json
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from tableside.errors import TablesideError

COMMANDS = {
    "roll": "roll dice, such as 4d6kh3",
    "odds": "give the exact odds of a roll",
    "list": "list the entries",
    "search": "search the entries",
    "ask": "answer a question, as the search box does",
    "show": "show one entry",
    "draw": "roll on a table",
    "hoard": "roll a treasure type down to its items",
    "stock": "stock the rooms of a dungeon level",
    "calc": "work out a rule, or list the calculators",
    "convert": "convert a file of tables to another format",
    "crawl": "play the solo dungeon crawl",
    "monster": "price a monster design",
    "check": "check the packs for gaps, overlaps and dead links",
    "build": "write the site",
    "serve": "build the site if needed, and serve it",
}
BAD_INPUT = 2


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise TablesideError(f"{message[:1].upper()}{message[1:]}. See {self.prog} --help.")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What goes to a file or a pipe is data, which Windows' own code page would spoil.
            is_data = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_data else None, errors="backslashreplace")
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except TablesideError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"{error.filename or 'tableside'}: {error.strerror or error}.", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130


def _run(words: list[str]) -> int:
    parser = _Parser(prog="tableside", description="A referee's reference for old-school fantasy games.")
    parser.add_argument("--json", action="store_true", help="print JSON in place of text")
    choices = parser.add_subparsers(dest="command", metavar="COMMAND")
    subparsers = {name: choices.add_parser(name, help=about, description=about) for name, about in COMMANDS.items()}
    name = next((word for word in words if not word.startswith("-")), "")
    if name not in COMMANDS:
        parser.parse_args(words)
        parser.print_help()
        return 0
    command = importlib.import_module(f"tableside.commands.{name}")
    subparsers[name].add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON")
    command.add_arguments(subparsers[name])
    # argparse takes dice such as -1d4 for an option, unless they hold a space.
    arguments = parser.parse_args(
        [f" {word}" if re.match(r"-(\d*[dD][\d%F]|\(|\d+\D)", word) else word for word in words]
    )
    output = command.run(arguments)
    if output is not None:
        print(json.dumps(output.data, ensure_ascii=False, indent=1) if arguments.json else output.text)
        sys.stdout.flush()
    return 0
