"""Joining two sets of stored texts so that neither loses anything: a backup and a device, or two tabs that disagree.

Keys are settled together by the thing that they make up: a campaign (`@main`), an entry with its wounds (`entry/inn`),
or the solo crawl (`crawl`). It works on the stored form, so that ten thousand entries need not be read.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from tableside.campaign import campaigns
from tableside.campaign.campaigns import _PASSING, CAMPAIGNS, _campaign_of
from tableside.campaign.own_entries import _SPENT, _from_slug, _spent_ids
from tableside.campaign.own_imports import OnClash
from tableside.campaign.records import Record, _write_json
from tableside.campaign.rolls import FAVOURITES
from tableside.campaign.settings import OWN_FIGURES
from tableside.campaign.store import CURRENT, SET_ASIDE, Store, _next_number, record_name, set_aside_in
from tableside.content import markup
from tableside.content._own import OWN, own_id, own_slug
from tableside.exchange.ids import Slugs

_Texts = dict[str, str]
_CRAWL = "crawl"
_OF_AN_ENTRY = ("entry", "entry-draft", "wounds")
# An entry's id as a whole value, or as a link's target. Inside a step of the history, its quotes are escaped.
_ENTRY_ID = re.compile(rf'{OWN}/(?<=["\[]{OWN}/)([\w-]+)(?=[\\"|\]])')
# The same, or all that an effect summons, where ids stand among other words.
_MENTION = re.compile(rf'{_ENTRY_ID.pattern}|"summons":"[^"]*')
# The first match of each in an entry's text is its own.
_SLUG = re.compile(r'(?<="slug":")[^"]*')
_TITLE = re.compile(r'(?<="title":)"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*"')


@dataclass(frozen=True)
class _Clash:
    """A campaign, entry or crawl that differs between the two sides, and what was chosen for it.

    `mine` and `theirs` are its titles on each side, and `kept_as` is the title that their copy gets if both are kept.
    """

    thing: str
    mine: str
    theirs: str
    choice: OnClash
    kept_as: str = ""

    @property
    def kind(self) -> str:
        return "campaign" if self.thing.startswith("@") else self.thing.partition("/")[0]


def _thing_of(key: str) -> str:
    name, item = record_name(key), key.partition("/")[2]
    if campaign := _campaign_of(key):
        return f"@{campaign}"
    return f"entry/{item}" if name in _OF_AN_ENTRY else _CRAWL if _family(key) == _CRAWL else key


def _family(key: str) -> str:
    """Return the first word of a key's record name.

    Records that make sense only together share that word, as `fight` and `fight-turn` do.
    """
    return record_name(key).partition("-")[0]


def _by_thing(texts: Mapping[str, str]) -> dict[str, _Texts]:
    things: dict[str, _Texts] = {}
    for key, text in texts.items():
        things.setdefault(_thing_of(key), {})[key] = text
    return things


def _changes(before: Mapping[str, str], after: Mapping[str, str]) -> dict[str, str | None]:
    """What `Store.replace` must be given to get from one set of texts to the other."""
    return {key: after.get(key) for key in before.keys() | after.keys() if after.get(key) != before.get(key)}


def _same(one: str | None, other: str | None) -> bool:
    """Whether two stored texts are equal, ignoring an entry's version and the escapes that an earlier release wrote."""
    if one is None or other is None or one == other:
        return one == other
    one, other = _from_slug(one), _from_slug(other)
    if one.isascii() == other.isascii():
        return one == other
    return json.dumps(one).replace(r"\\u", r"\u") == json.dumps(other).replace(r"\\u", r"\u")


def _title(text: str) -> str:
    found = _TITLE.search(text)
    return str(json.loads(found[0])) if found else "An entry that cannot be read"


def _laid_over(mine: _Texts, theirs: _Texts) -> _Texts:
    """Return `mine` with each family of records that `theirs` has replaced by theirs. Logs of rolls are joined.

    My undo history is dropped if theirs changes any of the state that it covers.
    """
    theirs = theirs | _joined_logs(mine, theirs)
    families = set(map(_family, theirs))
    if any(
        _family(key) in ("party", "fight", "delve", "journal", "removed") and not _same(mine.get(key), theirs[key])
        for key in theirs
    ):
        families.add("history")
    laid = {key: mine[key] if _same(mine.get(key), text) else text for key, text in theirs.items()}
    return {key: text for key, text in mine.items() if _family(key) not in families} | laid


def _joined_logs(mine: _Texts, theirs: _Texts) -> _Texts:
    """The lines of my log of rolls that theirs lacks, numbered after theirs."""
    my_lines, their_lines = ({k: t for k, t in sorted(side.items()) if _family(k) == "roll"} for side in (mine, theirs))
    if not their_lines:
        return {}
    prefix, _, last = max(their_lines).partition("/")
    only_mine = (text for text in my_lines.values() if text not in their_lines.values())
    return {f"{prefix}/{number:09}": text for number, text in enumerate(only_mine, int(_next_number([last])))}


def _loses(mine: _Texts, theirs: _Texts) -> bool:
    laid = _laid_over(mine, theirs)
    return any(laid.get(key) != text for key, text in mine.items() if record_name(key) not in _PASSING)


def _is_unused(name: str, texts: _Texts) -> bool:
    """Whether this is the campaign that every device starts with, as it started."""
    return name in CAMPAIGNS.default().values() and _PASSING.issuperset(map(record_name, texts))


class _Merge:
    """Merges two sets of stored texts. `texts` is the result, and `clashes` lists what differed and what was chosen.

    `choices` settles clashes by their thing, such as `@main`, and `usual` settles the rest. With neither, theirs
    replaces mine if the titles are the same, and is otherwise kept beside it.
    """

    def __init__(
        self,
        mine: Mapping[str, str],
        theirs: Mapping[str, str],
        choices: Mapping[str, OnClash],
        usual: OnClash | None = None,
    ) -> None:
        self.texts = dict(mine)
        self.clashes: list[_Clash] = []
        self._choices, self._usual = choices, usual
        self._mine, self._theirs = _by_thing(mine), _by_thing(theirs)
        self._here, self._there = Store(mine), Store(theirs)
        self._slugs: dict[str, str] = {}
        self._bring_entries()
        self._bring_campaigns()
        self._bring_crawl()
        self._bring_list(FAVOURITES, lambda mine, theirs: tuple(dict.fromkeys((*mine, *theirs))))
        self._bring_list(_SPENT, lambda mine, theirs: tuple(sorted({*mine, *theirs})))
        self._bring_list(OWN_FIGURES, lambda mine, theirs: {**mine, **theirs})
        for texts in self._theirs.values():
            for key, text in texts.items():
                self._bring_other(key, text)

    def _choose(self, thing: str, mine: str, theirs: str, kept_as: str) -> OnClash:
        by_titles = OnClash.REPLACE if markup.fold(mine) == markup.fold(theirs) else OnClash.KEEP_BOTH
        choice = self._choices.get(thing) or self._usual or by_titles
        self.clashes.append(_Clash(thing, mine, theirs, choice, kept_as))
        return choice

    def _put(self, mine: _Texts, theirs: _Texts) -> None:
        for key in mine:
            del self.texts[key]
        self.texts |= _laid_over(mine, theirs)

    def _relinked(self, texts: _Texts) -> _Texts:
        """Their texts, with every mention of an entry leading to the id that it has here."""
        if not self._slugs:
            return texts
        return {key: _MENTION.sub(self._moved, text) for key, text in texts.items()}

    def _moved(self, mention: re.Match[str]) -> str:
        return re.sub(rf"\b{OWN}/([\w-]+)", lambda found: own_id(self._slugs.get(found[1], found[1])), mention[0])

    def _bring_entries(self) -> None:
        slugs = [thing.removeprefix("entry/") for thing in self._theirs if thing.startswith("entry/")]
        things = (*self._mine, *self._theirs)
        taken = {own_id(thing.removeprefix("entry/")) for thing in things if thing.startswith("entry/")}
        spent = _spent_ids(self._here) | _spent_ids(self._there)
        free = Slugs(taken | spent)
        coming: dict[str, tuple[_Texts, str]] = {}
        for slug in slugs:
            thing, theirs = f"entry/{slug}", self._theirs.pop(f"entry/{slug}")
            mine = self._mine.get(thing, {})
            # Wounds outlast a deleted design, and are no entry by themselves.
            if thing in mine and thing not in theirs:
                continue
            if thing not in mine or not _loses(mine, theirs):
                if not _same(mine.get(thing), theirs.get(thing)) or theirs.keys() - mine.keys():
                    coming[slug] = theirs, ""
                continue
            here, title = _title(mine[thing]), _title(theirs[thing])
            if here != title and (earlier := self._kept_before(slug, title, theirs[thing], spent)):
                self._slugs[slug] = earlier
                continue
            kept_as = f"{title} (copy)" if markup.fold(here) == markup.fold(title) else title
            choice = self._choose(thing, here, title, kept_as)
            if choice is OnClash.KEEP_BOTH:
                self._slugs[slug] = own_slug(free.claim(slug))
            if choice is not OnClash.KEEP_MINE:
                coming[slug] = theirs, kept_as
        for slug, (theirs, kept_as) in coming.items():
            new = self._slugs.get(slug, slug)
            theirs = self._relinked(theirs)
            self._put(self._mine.get(f"entry/{new}", {}), theirs if new == slug else _as_entry(theirs, new, kept_as))

    def _kept_before(self, slug: str, title: str, text: str, spent: frozenset[str]) -> str:
        """The slug under which an earlier restore kept this same entry, if one did."""
        for other in (f"{slug}-{number}" for number in count(2)):
            if (kept := self.texts.get(f"entry/{other}")) is None:
                if own_id(other) in spent:
                    continue
                break
            [moved] = _as_entry({f"entry/{slug}": text}, other, title).values()
            if _same(_ENTRY_ID.sub("", kept), _ENTRY_ID.sub("", moved)):
                return other
        return ""

    def _bring_campaigns(self) -> None:
        """Merge in their campaigns.

        Names are unique on a device, so each is paired by its name first, and then its id.
        """
        names, listed = campaigns.campaigns(self._here), self._theirs.pop(CAMPAIGNS.name, None)
        theirs = {
            each: name
            for each, name in campaigns.campaigns(self._there).items()
            if f"@{each}" in self._theirs or (listed and each in self._there.get(CAMPAIGNS))
        }
        by_name = {name.casefold(): each for each, name in names.items()}
        paired = {each: by_name[name.casefold()] for each, name in theirs.items() if name.casefold() in by_name}
        unused = {each for each, name in names.items() if _is_unused(name, self._mine.get(f"@{each}", {}))}
        ids: dict[str, str] = {}
        for campaign, name in theirs.items():
            coming = self._relinked(self._theirs.pop(f"@{campaign}", {}))
            target = paired.get(campaign, campaign)
            mine = self._mine.get(f"@{target}", {})
            choice, kept_as = OnClash.REPLACE, campaigns._free_name(name, names)
            if campaign not in paired and target in paired.values():
                choice = OnClash.KEEP_BOTH
            elif target in names and target not in unused:
                if campaign not in paired and _is_unused(name, coming):
                    choice = OnClash.KEEP_MINE
                elif campaign not in paired or _loses(mine, campaigns._rekeyed(coming, target)):
                    choice = self._choose(f"@{campaign}", names[target], name, kept_as)
            if choice is OnClash.KEEP_BOTH:
                target, name, mine = campaigns._free_id(self._here, {*names, *theirs}), kept_as, {}
            if choice is not OnClash.KEEP_MINE:
                names[target] = name
                self._put(mine, campaigns._rekeyed(coming, target))
            ids[campaign] = target
        chosen = self._theirs.pop(CURRENT.name, None)
        # A new device ends up with just the campaigns of the one that it takes after.
        for each in unused - {*ids.values()} if listed and chosen else ():
            if f"@{each}" not in self._mine:
                del names[each]
        if chosen or self._here.get(CURRENT) not in names:
            self.texts[CURRENT.name] = CURRENT.dumps(ids.get(self._there.get(CURRENT)) or next(iter(names)))
        if (listed and CAMPAIGNS.name not in self.texts) or names != campaigns.campaigns(Store(self.texts)):
            self.texts[CAMPAIGNS.name] = CAMPAIGNS.dumps(names)

    def _bring_crawl(self) -> None:
        """Merge in their solo crawl. A device has room for only one, so to keep both, theirs is set aside."""
        mine, theirs = self._mine.get(_CRAWL, {}), self._theirs.pop(_CRAWL, {})
        choice = self._choose(_CRAWL, "Solo crawl", "Solo crawl", "") if _loses(mine, theirs) else OnClash.REPLACE
        if choice is OnClash.REPLACE:
            self._put(mine, theirs)
        elif choice is OnClash.KEEP_BOTH:
            for key, text in theirs.items():
                set_aside_in(self.texts, key, text)

    def _bring_list(self, record: Record[Any], joined: Callable[[Any, Any], Any]) -> None:
        if record.name in self._mine and record.name in self._theirs:
            del self._theirs[record.name]
            mine = self._here.get(record)
            if (both := joined(mine, self._there.get(record))) != mine:
                self.texts[record.name] = record.dumps(both)

    def _bring_other(self, key: str, text: str) -> None:
        """Merge in any other key.

        A numbered item, such as a deleted entry, is added to mine; a preference replaces mine.
        """
        name, _, item = key.partition("/")
        if key not in self.texts or not item:
            self.texts[key] = text
        elif key.startswith(SET_ASIDE):
            set_aside_in(self.texts, key.split("/", 2)[-1], text)
        else:
            items = {each.partition("/")[2]: kept for each, kept in self.texts.items() if each.startswith(f"{name}/")}
            if not any(_same(text, kept) for kept in items.values()):
                self.texts[f"{name}/{_next_number(items)}"] = text


def _as_entry(texts: _Texts, slug: str, title: str) -> _Texts:
    """An entry and its wounds, under another slug and title."""
    moved = {f"{record_name(key)}/{slug}": text for key, text in texts.items()}
    text = _SLUG.sub(slug, moved[f"entry/{slug}"], count=1)
    return moved | {f"entry/{slug}": _TITLE.sub(lambda _: _write_json(title), text, count=1)}
