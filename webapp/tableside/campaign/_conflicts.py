"""Keeps both versions when two tabs have changed the same thing, which can happen only while one cannot save."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from tableside.campaign import campaigns
from tableside.campaign._merging import _changes, _Clash, _family, _Merge, _thing_of
from tableside.campaign.campaigns import _PASSING, CAMPAIGNS
from tableside.campaign.own_imports import OnClash
from tableside.campaign.store import CURRENT, Store, record_name

_Changes = Mapping[str, str | None]


def _keep_both(store: Store, news: _Changes, beneath: _Changes, clashing: Collection[str]) -> list[_Clash]:
    """Take in another tab's `news`, when it has also saved keys that hold unsaved changes here: the `clashing` ones.

    `beneath` has what is stored under each of the unsaved keys. The other tab's version keeps its place.
    """
    things = {_thing_of(key) for key in clashing if record_name(key) not in _PASSING} - {CURRENT.name}
    names = campaigns.campaigns(store)
    if CAMPAIGNS.name in things:
        theirs = Store({CAMPAIGNS.name: beneath[CAMPAIGNS.name] or ""}).get(CAMPAIGNS)
        things |= {f"@{each}" for each, _ in names.items() - theirs.items()}
    logs = {key.partition("/")[0] for key in clashing if _family(key) == "roll"}

    def is_at_stake(key: str) -> bool:
        return _thing_of(key) in things or key.partition("/")[0] in logs

    ours = {key: text for key, text in store.texts.items() if is_at_stake(key)}
    touched = things | set(map(_thing_of, ours))
    if named := {each: name for each, name in names.items() if f"@{each}" in touched}:
        ours[CAMPAIGNS.name] = CAMPAIGNS.dumps(named)
    store.receive(news)
    store.replace({key: text for key, text in beneath.items() if is_at_stake(key)})
    merge = _Merge(store.texts, ours, {}, OnClash.KEEP_BOTH)
    store.replace(_changes(store.texts, merge.texts))
    return merge.clashes
