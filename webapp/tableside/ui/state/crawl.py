"""The solo crawl on the page. The company and the expedition are in the store; the rest is what is being looked at."""

from __future__ import annotations

import re
from urllib.parse import parse_qsl

import param

from tableside.campaign.crawl import COMPANY, EXPEDITION, Expedition, _returning
from tableside.campaign.store import Store
from tableside.rules.maze import charts, company, player
from tableside.rules.maze.company import Company
from tableside.rules.maze.game import check_seed, new_seed
from tableside.rules.maze.state import CrawlError, Game, Tone

FIRST_CHAPTERS = 3


class CrawlState(param.Parameterized):
    seed = param.String(doc="As typed. If it is empty, the maze is a new one.")
    advanced = param.Boolean()
    invitation = param.Integer(None, allow_None=True, doc="A link's seed, while another expedition is under way.")
    chosen = param.String(doc="The id of the member whose choices are shown, or of the foe to concentrate on.")
    whole_map = param.Boolean()
    advised = param.Boolean()
    chapters = param.Integer(FIRST_CHAPTERS)

    def __init__(self, store: Store) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.store = store

    @property
    def company(self) -> Company:
        return self.store.get(COMPANY)

    @property
    def expedition(self) -> Expedition | None:
        return self.store.get(EXPEDITION)

    @property
    def under_way(self) -> Expedition:
        if self.expedition is None:
            raise CrawlError("No expedition is under way. Enter the maze first.")
        return self.expedition

    @property
    def game(self) -> Game:
        return self.under_way.game

    @property
    def before(self) -> Game | None:
        """The game as it was before its log's latest news, or None. A line that only starts a round is not news."""
        earlier = reversed(self.under_way.undo().games if self.under_way.actions else ())
        return next(
            (game for game in earlier if any(line.tone is not Tone.ROUND for line in self.game.log[len(game.log) :])),
            None,
        )

    @property
    def link(self) -> str:
        return f"crawl/#seed={self.game.seed}" + ("&advanced=1" if self.game.advanced else "")

    def follow_link(self, fragment: str) -> None:
        """Take the seed from a shared link. If another game is under way, only invite the player to leave it."""
        fields = dict(parse_qsl(fragment[:200], keep_blank_values=True))
        if "seed" not in fields:
            return
        seed, advanced = _read_seed(fields["seed"]), fields.get("advanced") == "1"
        if self.expedition is None or (self.game.seed, self.game.advanced) != (seed, advanced):
            self.param.update(seed=str(seed), advanced=advanced, invitation=seed if self.expedition else None)

    def muster(self, party: Company) -> None:
        """Save the party in camp. Refuse while it is in the maze."""
        if self.expedition is not None:
            raise CrawlError("The party is in the maze. It can change when it is back in camp.")
        self.store.put(COMPANY, party)

    def set_out(self) -> None:
        """Start an expedition in the typed maze, or a new one. With no one in camp, the ready-made party goes."""
        if self.expedition is not None and self.invitation is None:
            raise CrawlError("An expedition is already under way. Finish it, or give it up.")
        seed = _read_seed(self.seed) if self.seed.strip() else new_seed()
        party = self._returning()
        party = party if party.members else company.fill_ranks(party)
        self._show(Expedition.begin(party, seed, advanced=self.advanced))
        self.store.put(COMPANY, party)
        self.param.update(seed="", invitation=None, whole_map=False, chapters=FIRST_CHAPTERS)

    def _returning(self) -> Company:
        return _returning(self.expedition) if self.expedition else self.company

    def play(self, action: str) -> None:
        aim = self.chosen
        self._show(self.under_way.choose(action))
        self.chosen = aim if any(foe.id == aim for foe in self.game.foes) else ""

    def play_out(self) -> None:
        expedition = self.under_way
        while not expedition.game.outcome:
            expedition = expedition.play(player.advise(expedition.game))
        self._show(expedition)

    def undo(self) -> None:
        """Take back the last action or, if there has been none, return to camp."""
        if self.under_way.actions:
            self._show(self.under_way.undo())
        else:
            self.seed = str(self.game.seed)
            self.make_camp()

    def retry(self) -> None:
        self._show(Expedition.begin(self.under_way.company, self.game.seed, advanced=self.game.advanced))

    def make_camp(self) -> None:
        """Return to camp. An expedition that is not over is forgotten, and the company is as it went in."""
        self.param.update(advanced=self.game.advanced, invitation=None)
        self.store.put(COMPANY, self._returning())
        self._show(None)

    def choose(self, who: str) -> None:
        self.chosen = "" if who == self.chosen else who

    def _show(self, expedition: Expedition | None) -> None:
        self.store.put(EXPEDITION, expedition)
        self.param.update(chosen="", advised=False)


def _read_seed(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,18}", text.strip()):
        raise CrawlError(
            f"A maze's number has up to 18 digits, and {text[:30]!r} is not one. Leave it out for a new maze."
        )
    return check_seed(int(text))


class RecruitState(param.Parameterized):
    """The form for a new character. What may be chosen follows the class."""

    called = param.String()
    calling = param.String("hero")
    first_weapon = param.String("Sword")
    second_weapon = param.String("Bow")
    spell = param.String()
    gift = param.String("skill")

    @param.depends("calling", watch=True)
    def _equip(self) -> None:
        model = next(each for each in company.ready_party().members if each.calling == self.calling)
        first, second = model.weapons
        spell, gift = "".join(model.spells), company.USUAL_GIFTS[self.calling]
        self.param.update(first_weapon=first, second_weapon=second, spell=spell, gift=gift)

    @param.depends("spell", watch=True)
    def _keep_gift_different(self) -> None:
        if self.gift == self.spell:
            self.gift = company.USUAL_GIFTS[self.calling]

    def options(self) -> dict[str, dict[str, str]]:
        """For each field that is a choice, its values and their labels."""
        calling = charts.callings()[self.calling]
        weapons = {name: name for name in calling.weapons}
        known = (self.spell,) if self.spell else ()
        plain = company.Character("", self.calling, calling.wounds, calling.resistance, (), spells=known)
        step = charts.rule("character-record").figure("gift")
        spells = {each.slug: f"{each.name} (costs {each.cost})" for each in charts.spells().values()}
        return {
            "calling": {slug: each.name for slug, each in charts.callings().items()},
            "first_weapon": weapons,
            "second_weapon": weapons,
            "spell": spells if calling.spells else {"": "None"},
            "gift": {
                gain: spells.get(gain, f"+{step} {label.lower()}") for gain, label in company.gains(plain).items()
            },
        }

    def join(self, party: Company) -> Company:
        """Return the party with this character added, and empty the name's field. One with no name is given one."""
        name = self.called.strip() or company.free_name(party)
        weapons = (self.first_weapon, self.second_weapon)
        joined = company.recruit(party, company.new_character(name, self.calling, weapons, self.gift, self.spell))
        self.called = ""
        return joined
