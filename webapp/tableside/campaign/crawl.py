"""The solo crawl as it is saved: the company between expeditions, and the expedition under way."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from tableside.campaign import _bin
from tableside.campaign.codec import from_data, to_data
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.rules.maze.company import Company, check_company, survivors
from tableside.rules.maze.game import play, read_action, replay, start
from tableside.rules.maze.menu import opens_fight
from tableside.rules.maze.state import Action, CrawlError, Game
from tableside.rules.words import listed

MAX_ACTIONS = 5_000
_ATTACK = "attack"


@dataclass(frozen=True)
class Expedition:
    """A crawl in progress.

    `games` holds the game as it began and after each action, so that an undo replays nothing.
    """

    company: Company
    actions: tuple[str, ...]
    games: tuple[Game, ...]

    @classmethod
    def begin(cls, company: Company, seed: int, *, advanced: bool = False) -> Expedition:
        return cls(company, (), (start(company, seed, advanced=advanced),))

    @property
    def game(self) -> Game:
        return self.games[-1]

    def play(self, action: Action | str) -> Expedition:
        _check_length(len(self.actions) + 1)
        action = read_action(self.game, action)
        return Expedition(self.company, (*self.actions, str(action)), (*self.games, play(self.game, action)))

    def choose(self, action: Action | str) -> Expedition:
        """Play a choice from the menu. If it is a fight's first blow, the action `attack` is played before it."""
        return (self.play(_ATTACK) if opens_fight(self.game, action) else self).play(action)

    def undo(self) -> Expedition:
        """Take back the last action. A fight's first blow is taken back together with the `attack` before it."""
        if not self.actions:
            raise CrawlError("There is nothing to undo: the party has only just come down the stairs.")
        steps = 2 if self.actions[-2:-1] == (_ATTACK,) else 1
        return Expedition(self.company, self.actions[:-steps], self.games[:-steps])


@dataclass(frozen=True)
class _Stored:
    """An expedition as it is saved: its start and its actions.

    `reached` sums up the game, to check a replay against.
    """

    company: Company
    seed: int
    actions: tuple[str, ...]
    reached: str
    advanced: bool = False


def _check_length(actions: int) -> None:
    if actions > MAX_ACTIONS:
        raise CrawlError(f"An expedition has at most {MAX_ACTIONS:,} actions. Undo some, or start another.")


def _reached(game: Game) -> str:
    party = ",".join(f"{member.id}:{member.left}:{member.earned}" for member in game.party)
    return f"{game.phase} {game.at} {len(game.places)} {game.wealth} {party}"


def _dump(expedition: Expedition | None) -> Any:
    if expedition is None:
        return None
    game = expedition.game
    return to_data(_Stored(expedition.company, game.seed, expedition.actions, _reached(game), game.advanced))


def _load(data: Any) -> Expedition | None:
    if data is None:
        return None
    stored: _Stored = from_data(_Stored, data)
    _check_length(len(stored.actions))
    games = tuple(replay(start(stored.company, stored.seed, advanced=stored.advanced), stored.actions))
    if _reached(games[-1]) != stored.reached:
        raise CrawlError("its seed and actions no longer lead to where the party stood")
    return Expedition(stored.company, stored.actions, games)


# Two records, so that a damaged expedition does not take the company with it.
COMPANY = Record[Company](
    "crawl-company", "your crawl party", 1, Company, lambda d: check_company(from_data(Company, d))
)
EXPEDITION = Record[Expedition | None]("crawl-expedition", "your expedition", 1, lambda: None, _load, _dump)
_DISMISSED = Record[_bin._Binned | None]("dismissed", "a dismissed crawl character", 1, lambda: None, _bin._load)


def _returning(expedition: Expedition) -> Company:
    """The company that comes back to camp. If the game is not over, it is as it went in."""
    return survivors(expedition.company, expedition.game) if expedition.game.outcome else expedition.company


def _keep_dismissed(store: Store, leaving: Company) -> None:
    names = listed([each.name for each in leaving.members])
    _bin._keep(store, _DISMISSED, _bin._Binned(names, {COMPANY.name: COMPANY.dumps(leaving)}))


def _rejoined(store: Store, item: str) -> Company:
    """Take characters out of the bin, and return the company with them at the rear."""
    now, back = store.get(COMPANY), COMPANY.loads(_bin._take(store, _DISMISSED, item).texts.get(COMPANY.name, ""))
    longer = max(now, back, key=lambda each: each.expeditions)
    return check_company(replace(longer, members=now.members + back.members, pack=now.pack + back.pack))
