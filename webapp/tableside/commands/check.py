"""tableside check"""

from argparse import ArgumentParser, Namespace

from tableside.commands.output import Output
from tableside.content.checks import faults
from tableside.content.entries import ContentError
from tableside.rules.calculator import calculators, reference


def add_arguments(parser: ArgumentParser) -> None:
    """Add nothing: this command takes no arguments."""


def run(arguments: Namespace) -> Output:
    library = reference()
    if found := list(faults(library)):
        raise ContentError("\n".join(found))
    for each in calculators().values():
        each.run({})
    return Output(f"No faults in {len(library)} entries.", {"entries": len(library), "faults": found})
