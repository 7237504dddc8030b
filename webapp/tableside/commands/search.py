"""tableside search QUERY [--limit N] [--pack P]"""

from argparse import ArgumentParser, Namespace

from tableside.commands._packs import check_pack
from tableside.commands.output import Output
from tableside.content.entries import ContentError
from tableside.content.search import Hit, build_index, search
from tableside.rules.calculator import reference


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", metavar="QUERY", help="a name, some words, or a section number")
    parser.add_argument("--limit", type=int, default=20, help="show at most this many")
    parser.add_argument("--pack", action="append", help="only entries of this pack, such as maze")


def run(arguments: Namespace) -> Output:
    query = " ".join(arguments.query).strip()
    if not query:
        raise ContentError("Give something to search for, such as: tableside search magic missile.")
    if arguments.limit < 1:
        raise ContentError(f"--limit must be 1 or more, not {arguments.limit}.")
    library = reference()
    for pack in arguments.pack or ():
        check_pack(pack, library)
    hits = search(query, [build_index(library, library.packs)], limit=arguments.limit, packs=arguments.pack)
    lines = [f"{hit.title} ({library.packs[hit.pack].name} {hit.kind})  {hit.id}\n  {_passage(hit)}" for hit in hits]
    data = [
        {"id": hit.id, "title": hit.title, "kind": hit.kind, "pack": hit.pack, "passage": _passage(hit)} for hit in hits
    ]
    return Output("\n".join(map(str.rstrip, lines)) or f"Nothing matches {query[:60]!r}.", data)


def _passage(hit: Hit) -> str:
    return "".join(text for text, _ in hit.passage)
