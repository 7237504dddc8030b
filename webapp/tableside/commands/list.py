"""tableside list [--kind K] [--pack P]"""

from argparse import ArgumentParser, Namespace

from tableside.commands._packs import check_pack
from tableside.commands.output import Output, listing
from tableside.content.reading import KINDS
from tableside.rules.calculator import reference


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--kind", choices=[*KINDS, "calculator"], help="only entries of this kind")
    parser.add_argument("--pack", help="only entries of this pack, such as maze")


def run(arguments: Namespace) -> Output:
    library = reference()
    if arguments.pack is not None:
        check_pack(arguments.pack, library)
    return listing(map(library.entry, library.ids(kind=arguments.kind, pack=arguments.pack)), if_none="No entries.")
