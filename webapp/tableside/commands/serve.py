"""tableside serve [--port N] [--host [ADDRESS]] [the options of build]"""

import contextlib
import io
import ipaddress
import json
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
import segno

from tableside.commands import build
from tableside.sitegen.edition.group import Options
from tableside.sitegen.publish import built, program_fingerprint, tables_fingerprint
from tableside.sitegen.server import LOOPBACK, ServeError, serving

# A browser keeps saved data by port, so the port should be the same from day to day.
USUAL_PORT = 8000
EVERY_NETWORK = "0.0.0.0"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, metavar="N", help=f"{USUAL_PORT} unless it is taken; 0 for any")
    parser.add_argument(
        "--host",
        nargs="?",
        const=EVERY_NETWORK,
        metavar="ADDRESS",
        help="let other devices connect, on one of this machine's addresses or on all, and print a QR code",
    )
    build.add_arguments(parser)


def run(arguments: Namespace) -> None:
    _build_if_needed(arguments.out, *build.wanted(arguments))
    host = arguments.host or LOOPBACK
    with contextlib.ExitStack() as stack, contextlib.suppress(KeyboardInterrupt):
        port = USUAL_PORT if arguments.port is None else arguments.port
        try:
            address = stack.enter_context(serving(arguments.out, host=host, port=port))
        except ServeError:
            if arguments.port is not None:
                raise
            address = stack.enter_context(serving(arguments.out, host=host))
            print(f"Port {port} is taken. What you saved in the browser at that port stays there.", file=sys.stderr)
        addresses = _reachable(address)
        if arguments.json:
            print(json.dumps({"address": addresses[0], "addresses": addresses, "out": str(arguments.out.absolute())}))
        else:
            print(announcement(addresses, shared=arguments.host is not None))
        sys.stdout.flush()
        while True:
            time.sleep(3600)


def announcement(addresses: list[str], *, shared: bool) -> str:
    """Return the message that says where the site is. If it is shared, it has a QR code for a tablet's camera."""
    lines = [f"Tableside is at {addresses[0]}", *(f"        also at {address}" for address in addresses[1:])]
    if shared:
        code = io.StringIO()
        segno.make_qr(addresses[0]).terminal(code, compact=True)
        # Blocks are the code's light parts, so fix the colours: a light terminal would show its negative.
        colours = "\x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() else "{}"
        lines += map(colours.format, code.getvalue().splitlines())
        lines.append("Anyone on this network can open it. Offline use on another device needs HTTPS.")
    return "\n".join([*lines, "Press Ctrl+C to stop."])


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise ArgumentTypeError(f"{text[:20]!r} is not a number from 0 to 65535")
    return int(text)


def _build_if_needed(out: Path, source: Path | None, options: Options) -> None:
    site = built(out)
    current = site is not None and site.program == program_fingerprint()
    if site and site.tables and source is None and not (options.name or options.choices):
        # Building again would drop the group's edition.
        if not current:
            print(f"{out} is out of date, but is your group's edition. Build it again to update it.", file=sys.stderr)
    elif not (site and current and site.tables == tables_fingerprint(source, out, options.stamp)):
        print(build.build(out, source, options).text, end="", file=sys.stderr)


def _reachable(address: str) -> list[str]:
    """The addresses to give out: a server on every network is at each of this machine's own."""
    parts = urlsplit(address)
    if parts.hostname not in (EVERY_NETWORK, "::"):
        return [address]
    return [f"http://{host}:{parts.port}/" for host in (*_own_addresses(), LOOPBACK)]


def _own_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, the likeliest first."""
    found = [ipaddress.IPv4Address(each.ip) for card in ifaddr.get_adapters() for each in card.ips if each.is_IPv4]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    # Home routers hand out 192.168 addresses; containers and VPNs mostly take 172 and 10.
    return sorted(
        map(str, usable), key=lambda address: (not address.startswith("192.168."), address.startswith("172."))
    )
