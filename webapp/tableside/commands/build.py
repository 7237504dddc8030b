"""tableside build [--out DIR] [--group PATH | --tables PATH] [--campaign NAME] [--name NAME] [--rule SWITCH=CHOICE]"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tableside.commands._reading import add_encoding_argument
from tableside.commands.calc import add_rule_argument, chosen_rules
from tableside.commands.output import Output, aligned
from tableside.sitegen.cache import progress
from tableside.sitegen.edition.group import Group, Options
from tableside.sitegen.publish import publish
from tableside.sitegen.site import build_site

# The most files that Cloudflare Pages' drag and drop, and itch.io, take.
UPLOAD_LIMIT = 1000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("site"), metavar="DIR", help="the site's folder (site)")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--group", type=Path, metavar="PATH", help="a backup, or a folder of Markdown pages, to add")
    source.add_argument("--tables", type=Path, metavar="PATH", help="a backup, or a folder of table files, to add")
    parser.add_argument("--campaign", default="", metavar="NAME", help="the backup's campaign, if it has several")
    parser.add_argument("--name", default="", help="the group's name, for the site's title")
    add_rule_argument(parser)
    add_encoding_argument(parser)


def wanted(arguments: Namespace) -> tuple[Path | None, Options]:
    """Return the path of the group's backup or folder, if one is given, and the other options for its edition."""
    choices = chosen_rules(arguments).choices
    options = Options(arguments.encoding, bool(arguments.group), arguments.campaign, arguments.name, choices)
    return arguments.group or arguments.tables, options


def build(out: Path, source: Path | None, options: Options) -> Output:
    """Build the site into `out`, print any warnings, and return a report of what was published and held back."""
    progress(f"Building {out}")
    group = publish(out, source, lambda empty: build_site(empty, source, options), options.stamp)
    for warning in dict.fromkeys(group.account.warnings):
        print(warning, file=sys.stderr)
    return _told(group)


def _told(group: Group) -> Output:
    edition, content = group.edition, group.content
    entries = [("page" if each.id in content.pages else each.kind, each.id, each.title) for each in content.entries]
    published = [
        *[("name", edition.name, "")] * bool(edition.name),
        *(("rule", f"{switch}={choice}", "") for switch, choice in edition.choices.items()),
        *(("figure", key, figure) for key, figure in edition.figures.items()),
        *(("hidden", game, "") for game in edition.hidden),
        *entries,
        *(("picture", address, file.name) for address, file in content.pictures.items()),
    ]
    held_back = list(dict.fromkeys(group.account.held_back))
    lists = {"Published:": aligned(published).splitlines(), "Held back:": held_back}
    text = "".join("\n  ".join([heading, *lines]) + "\n" for heading, lines in lists.items() if lines)
    listed = [dict(zip(("kind", "id", "title"), each, strict=True)) for each in published]
    return Output(text, {"published": listed, "held_back": held_back})


def run(arguments: Namespace) -> Output:
    out: Path = arguments.out
    text, told = build(out, *wanted(arguments))
    assert isinstance(told, dict)
    files = (path for path in out.rglob("*") if path.is_file() and ".git" not in path.relative_to(out).parts)
    sizes = [path.stat().st_size for path in files]
    text += f"Built {out}: {len(sizes):,} files, {sum(sizes) / 1e6:.1f} MB."
    if len(sizes) > UPLOAD_LIMIT:
        text += (
            f"\nThat is over the {UPLOAD_LIMIT:,} that Cloudflare Pages' drag and drop and itch.io take. "
            f"For Cloudflare, run: npx wrangler pages deploy {out}\nThe manual's page on hosting has other ways."
        )
    return Output(text, {"out": str(out.absolute()), "files": len(sizes), "bytes": sum(sizes), **told})
