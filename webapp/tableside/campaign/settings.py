"""The rules that a campaign plays by, and the referee's own figures for what the sources lack."""

from __future__ import annotations

from collections.abc import Mapping

from tableside.campaign.codec import from_data
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.content._edition import edition
from tableside.rules.in_force import RulesInForce


def _texts(data: object) -> Mapping[str, str]:
    texts: Mapping[str, str] = from_data(dict[str, str], data)
    return texts


CHOICES = Record[Mapping[str, str]]("rules", "the rules in force", 1, dict, _texts, per_campaign=True)
OWN_FIGURES = Record[Mapping[str, str]]("own-figures", "your own figures", 1, dict, _texts)
# By the id of one of the books' tables: the id of the referee's table that stands in for it.
_VERSIONS = Record[Mapping[str, str]]("table-versions", "your versions of tables", 1, dict, _texts, per_campaign=True)


def rules_in_force(store: Store) -> RulesInForce:
    return RulesInForce(store.get(CHOICES), store.get(OWN_FIGURES), edition())


def _first_rules() -> RulesInForce:
    """The rules of a visitor who has chosen nothing, which prebuilt pages show."""
    return rules_in_force(Store())


def save_rules(store: Store, rules: RulesInForce) -> None:
    store.put(CHOICES, rules.choices)
    store.put(OWN_FIGURES, rules.figures)
