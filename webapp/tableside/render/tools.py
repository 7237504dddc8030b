"""The site's own pages, by the words that someone might look for them under."""

from __future__ import annotations

from typing import NamedTuple

from tableside.render.addresses import OWN_CONTENTS

_SHORTEST = 4


class Tool(NamedTuple):
    address: str
    title: str
    words: str
    game: str = ""


TOOLS = (
    Tool("import/", "Import tables", "a paste upload csv pdf foundry"),
    Tool(OWN_CONTENTS, "Your own entries", "mine homebrew editor"),
    Tool("crawl/", "Solo crawl", "play deathmaze solitaire", "maze"),
    Tool("designer/", "Monster designer", "builder", "powers"),
    Tool("delve/", "Delve", "turn tracker loot pile town"),
    Tool("fight/", "Fight tracker", "combat"),
    Tool("party/", "Party", "characters sheets"),
    Tool("journal/", "Journal", "notes diary campaign"),
    Tool("screen/", "Referee’s screen", "pinned"),
    Tool("dice/", "Dice tray", "odds roller"),
    Tool("items/", "Magic items", "browser"),
    Tool("cards/", "Spell cards", "print"),
    Tool("calculators/", "Calculators", ""),
    Tool("settings/#backup", "Backup and restore", ""),
    Tool("settings/", "Settings", "options campaigns theme offline"),
    Tool("manual/", "Manual", "help"),
    Tool("corrections/", "Corrections and rulings", "errata"),
    Tool("credits/", "Credits and licences", "licenses sources"),
)


def game_played_on(address: str) -> str:
    """The id of the pack whose own tool is at this address, or nothing."""
    return next((tool.game for tool in TOOLS if tool.address == address), "")


def tools_for(query: str) -> list[Tool]:
    """Return the tools whose title or keywords have a word that starts with each word of the query."""
    typed = query.casefold().split()
    if len("".join(typed)) < _SHORTEST:
        return []
    return [tool for tool in TOOLS if all(f" {word}" in f" {tool.title} {tool.words}".casefold() for word in typed)]
