"""tableside crawl [--auto] [--seed N] [--advanced] [--party LIST] [--actions LIST] [--save FILE]"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tableside.campaign.crawl import EXPEDITION, Expedition
from tableside.campaign.records import UnreadableError
from tableside.commands.crawl_terminal import Terminal
from tableside.commands.output import Output
from tableside.rules.maze import charts, company, player, story
from tableside.rules.maze.company import Company
from tableside.rules.maze.game import new_seed
from tableside.rules.maze.state import CrawlError, Phase

MAX_SAVE_BYTES = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--auto", action="store_true", help="let the built-in player play to the end")
    parser.add_argument("--seed", type=int, help="play the maze with this number")
    parser.add_argument("--advanced", action="store_true", help="give six monsters their specials")
    parser.add_argument("--party", metavar="LIST", help="classes in marching order, such as hero,thief,wizard:sleep")
    parser.add_argument("--actions", metavar="LIST", help="replay these actions, separated by ';', and stop")
    parser.add_argument("--save", metavar="FILE", type=Path, help="resume from this file, and save after every action")


def run(arguments: Namespace) -> Output | None:
    expedition = _resume(arguments) or Expedition.begin(
        _company(arguments.party) if arguments.party is not None else company.ready_party(),
        new_seed() if arguments.seed is None else arguments.seed,
        advanced=arguments.advanced,
    )
    for number, action in enumerate(filter(str.strip, (arguments.actions or "").split(";")), 1):
        try:
            expedition = expedition.play(action)
        except CrawlError as error:
            raise CrawlError(f"--actions, number {number}: {error}") from None
    while arguments.auto and expedition.game.phase is not Phase.OVER:
        expedition = expedition.play(player.advise(expedition.game))
    _save(arguments.save, expedition)
    if not (arguments.auto or arguments.json or arguments.actions is not None):
        Terminal(expedition, lambda changed: _save(arguments.save, changed)).run()
        return None
    game = expedition.game
    data = {
        "outcome": game.outcome or "unfinished",
        "rooms": game.rooms,
        "log": [line.text for line in game.log],
        "seed": game.seed,
        "advanced": game.advanced,
        "bezants": game.wealth,
        "survivors": [member.name for member in game.characters],
        "actions": expedition.actions,
    }
    return Output(f"{story.markdown(game)}\nOutcome: {data['outcome']}. Rooms: {game.rooms}.", data)


def _resume(arguments: Namespace) -> Expedition | None:
    path: Path | None = arguments.save
    if path is None or not path.exists():
        return None
    if arguments.seed is not None or arguments.party is not None or arguments.advanced:
        raise CrawlError(f"{path} already holds a game. Leave out --seed, --party and --advanced, or name a new file.")
    with path.open("rb") as file:
        data = file.read(MAX_SAVE_BYTES + 1)
    if len(data) > MAX_SAVE_BYTES:
        raise CrawlError(f"{path} is too large to be a saved game. Name a new file.")
    try:
        return EXPEDITION.loads(data.decode("utf-8-sig", errors="replace"))
    except UnreadableError as error:
        raise CrawlError(f"{path}: {error} The file is unchanged; name a new one to start again.") from None


def _save(path: Path | None, expedition: Expedition) -> None:
    if path is not None:
        # Written beside it and then moved, so that a killed process leaves the last save whole.
        draft = path.with_name(f".{path.name}.saving")
        draft.write_text(EXPEDITION.dumps(expedition), encoding="utf-8")
        draft.replace(path)


def _company(listing: str) -> Company:
    """Make the party that `--party` lists.

    Each member has the usual gift of their class, and the weapons of the ready party's first member of that class.
    """
    party, ready = Company(), company.ready_party().members
    for word in listing.split(","):
        calling, _, spell = word.strip().lower().partition(":")
        if calling not in charts.callings():
            raise CrawlError(f"--party: {word[:40]!r} is not a class. Use {', '.join(charts.callings())}.")
        model = next(each for each in ready if each.calling == calling)
        gift = company.USUAL_GIFTS[calling]
        spell = spell or "".join(model.spells)
        party = company.recruit(
            party, company.new_character(company.free_name(party), calling, model.weapons, gift, spell)
        )
    return party
