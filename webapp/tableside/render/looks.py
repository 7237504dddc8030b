"""The words that a page's `data-hidden-games` holds, which style sheets follow from the first paint."""

from tableside.campaign.preferences import PREFERENCES
from tableside.campaign.settings import rules_in_force
from tableside.campaign.store import Store
from tableside.rules._armour import ascends


def hidden_words(store: Store) -> list[str]:
    """Return the ids of the hidden games, with `descending-ac` for 8-armour.css if armour class ascends.

    An empty store gives the edition's defaults.
    """
    return sorted(store.get(PREFERENCES).hidden) + ["descending-ac"] * ascends(rules_in_force(store))
