"""tableside stock --level N --rooms N [--seed N]"""

from argparse import ArgumentParser, Namespace

from tableside.commands.output import Output
from tableside.content import markup
from tableside.dice import Roller
from tableside.rules.delve import _loot
from tableside.rules.delve.state import MAX_DEPTH, Room
from tableside.rules.delve.stocking import roll_room
from tableside.rules.fight.referee import Referee
from tableside.rules.fight.state import Fight
from tableside.rules.party.character import check_range
from tableside.rules.words import _several

MAX_ROOMS = 20_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--level", type=int, default=1, help=f"the dungeon level, from 1 to {MAX_DEPTH}")
    parser.add_argument("--rooms", type=int, required=True, help=f"how many rooms, up to {MAX_ROOMS:,}")
    parser.add_argument("--seed", type=int, help="replay the same rolls")


def run(arguments: Namespace) -> Output:
    check_range("--level", arguments.level, 1, MAX_DEPTH)
    check_range("--rooms", arguments.rooms, 1, MAX_ROOMS)
    scene = Referee(Roller(arguments.seed)).scene(Fight())
    rooms = [roll_room(scene, arguments.level) for _ in range(arguments.rooms)]
    return Output(
        "\n".join(_as_text(number, room) for number, room in enumerate(rooms, 1)),
        {"level": arguments.level, "rooms": [_as_data(number, room) for number, room in enumerate(rooms, 1)]},
    )


def _as_text(number: int, room: Room) -> str:
    lines = [f"{number}. {room.kind.capitalize()}", *filter(None, [markup.plain(room.feature)])]
    for each in room.groups:
        items = "".join(f"; {_loot.described_item(item)}" for item in each.items)
        lines.append(f"{_several(each.name, each.count)}: hp {', '.join(map(str, each.hit_points))}{items}")
    if room.treasure:
        lines.append(f"Treasure: {_loot.in_full(room.treasure)}")
    return "\n   ".join(lines)


def _as_data(number: int, room: Room) -> dict[str, object]:
    worth = _loot.worth_of(room.treasure)
    treasure = {
        "gp": int(worth) if worth.denominator == 1 else float(worth),
        "items": [{"id": each.entry, "title": each.name} for each in room.treasure.items],
        "text": _loot.in_full(room.treasure),
    }
    return {
        "number": number,
        "kind": room.kind.value,
        "monsters": [
            {"id": each.entry or None, "name": each.name, "count": each.count, "hp": each.hit_points}
            for each in room.groups
        ],
        "feature": markup.plain(room.feature),
        "treasure": treasure if room.treasure else None,
    }
