"""A group's edition: its entries from a backup or a folder, and its name and rules."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from tableside.campaign import backup, campaigns
from tableside.campaign.own_entries import own_entries
from tableside.campaign.preferences import PREFERENCES
from tableside.campaign.settings import _VERSIONS, rules_in_force
from tableside.campaign.store import CURRENT, FIRST_CAMPAIGN, Store
from tableside.content import markup
from tableside.content._edition import PACK, Edition
from tableside.content.entries import Entry, Pack
from tableside.content.fields import Fields
from tableside.content.library import MY, Library
from tableside.errors import TablesideError
from tableside.exchange.decoding import decode
from tableside.exchange.drafts import Report
from tableside.rules.calculator import reference
from tableside.rules.in_force import DEFAULT_RULES
from tableside.sitegen.cache import BuildError
from tableside.sitegen.edition.account import Account
from tableside.sitegen.edition.binding import Content, in_pack
from tableside.sitegen.edition.folder import SETTINGS, Folder
from tableside.sitegen.edition.secret_entries import public_entries
from tableside.sitegen.edition.sifting import sift

FORMAT = 1


class Options(NamedTuple):
    """What the command line says of an edition. With `has_pages`, a folder's Markdown files are pages."""

    encoding: str = ""
    has_pages: bool = False
    campaign: str = ""
    name: str = ""
    choices: Mapping[str, str] = {}

    @property
    def stamp(self) -> str:
        """A text that changes when the options do. It is empty for a plain site."""
        return repr(self) if self.has_pages or self.name or self.choices or self.campaign else self.encoding


@dataclass
class Group:
    edition: Edition = field(default_factory=Edition)
    content: Content = field(default_factory=Content)
    account: Account = field(default_factory=Account)

    def library(self) -> Library:
        """Return the built-in library, with the group's entries before it as a pack of their own."""
        ours, name = reference(), self.edition.name
        if not self.content.entries:
            return ours
        title = "The group’s pages and tables"
        pack = Pack(id=PACK, name=name or "Campaign", title=title, about="The referee’s own.", order=0)
        both = Library((pack, *ours.packs.values()), (*self.content.entries, *ours))
        both.switches, both._pages = ours.switches, self.content.pages
        return both


def read_group(source: Path | None, options: Options) -> Group:
    """Read a group's edition from `source`, a backup or a folder, and apply the command line's options."""
    group = Group()
    if source and source.is_dir():
        _add_folder(group, source, options)
    elif source:
        _add_backup(group, source, options.campaign)
    elif options.campaign:
        raise BuildError("--campaign chooses a campaign of a backup. Give the backup with --group.")
    _settle(group, "--name or --rule", Edition(options.name, options.choices))
    entries = group.content.entries = list(map(_with_changes, group.content.entries))
    if source and not entries and not any(group.edition):
        held = "".join(f"\n  {line}" for line in list(dict.fromkeys(group.account.held_back))[:20])
        raise BuildError(f"{source} has no page, table or choice of rules to publish.{held and ' Held back:'}{held}")
    _warn_of_near_misses(entries, group.account)
    return group


def _add_folder(group: Group, path: Path, options: Options) -> None:
    fields = _settings(path / SETTINGS, options.encoding)
    # TOML's `true` and `10` mean the choices "on" and "10".
    rules = {
        switch: ("on" if choice else "off") if isinstance(choice, bool) else str(choice)
        for switch, choice in fields.mapping("rules").items()
    }
    figures = {key: str(figure) for key, figure in fields.mapping("figures").items()}
    given = Edition(fields.text("name"), rules, figures, fields.texts("hide"))
    file, campaign, leave_out = fields.text("backup"), fields.text("campaign"), fields.texts("leave_out")
    fields.finish()
    if file:
        _add_backup(group, path / file, options.campaign or campaign)
    elif options.campaign or campaign:
        raise BuildError(f"A campaign is chosen, but {path} is a folder, and its {SETTINGS} names no backup.")
    saved = group.content.entries
    group.content = Folder(path, group.account, options.has_pages, options.encoding, leave_out).read(reference())
    if both := sorted({entry.id for entry in saved} & {entry.id for entry in group.content.entries}):
        raise BuildError(f"{file} and the folder both have {', '.join(both[:10])}. Rename or leave out the folder’s.")
    group.content.entries += saved
    _settle(group, SETTINGS, given)


def _settings(path: Path, encoding: str) -> Fields:
    if not path.is_file():
        return Fields({}, SETTINGS)
    try:
        fields = Fields(tomllib.loads(decode(path.read_bytes(), Report(_encoding=encoding))), SETTINGS)
    except (tomllib.TOMLDecodeError, TablesideError) as error:
        raise BuildError(f"{SETTINGS} is not valid TOML: {str(error).rstrip('.')}.") from None
    if (version := fields.whole("format") or FORMAT) > FORMAT:
        raise BuildError(f"{SETTINGS} is in format {version}, and this Tableside reads up to {FORMAT}. Update it.")
    return fields


def _add_backup(group: Group, path: Path, wanted: str) -> None:
    """Give the group the public entries, the name and the rules of one campaign in a backup.

    Only the records that are named here are read, so no other can reach the site.
    """
    if not path.is_file():
        raise BuildError(f"There is no backup {path}.")
    with path.open("rb") as file:
        store = Store(backup.read_backup(file.read(backup.MAX_BYTES + 1), path.name).texts)
    known, account = campaigns.campaigns(store), group.account
    store.put(CURRENT, _campaign(known, wanted, path.name))
    name, rules = known[store.get(CURRENT)], rules_in_force(store)
    group.content.entries = public_entries(in_pack(own_entries(store)), account)
    ours, public = reference(), {entry.id for entry in group.content.entries}
    figures = {re.sub(f"^{MY.id}/", f"{PACK}/", key): sift(text)[0].strip() for key, text in rules.figures.items()}
    figures = {key: text for key, text in figures.items() if text and (_about(key) in public or _about(key) in ours)}
    if left := len(rules.figures) - len(figures):
        account.hold(path.name, f"{left} of your own figures, which are secret or are for entries not published")
    switches = ours.switches
    choices = {key: each for key, each in rules.choices.items() if key in switches and each in switches[key][0].choices}
    for switch in sorted(rules.choices.keys() - choices.keys()):
        account.warn(path.name, f"this Tableside has no choice {switch}={rules.choices[switch]}, so it is left out.")
    for replaced in filter(None, map(ours.get, store.get(_VERSIONS))):
        account.warn(path.name, f"an edition plays by the book’s {replaced.title}, and not by your version of it.")
    hidden = sorted(store.get(PREFERENCES).hidden & ours.packs.keys())
    is_named = name != campaigns.CAMPAIGNS.default()[FIRST_CAMPAIGN]
    group.edition = Edition(name if is_named else "", choices, figures, hidden)
    account.hold(path.name, "every party, fight, delve, journal, log and screen, and all that was deleted")
    if unreadable := len(backup.set_aside(store)):
        account.hold(path.name, f"what is saved in it but cannot be read ({unreadable})")
    account.warnings += store.warnings


def _about(figure_key: str) -> str:
    return figure_key.partition("#")[0]


def _campaign(known: Mapping[str, str], wanted: str, file: str) -> str:
    """The id of the campaign of this name. It need not be named if it is the only one."""
    fitting = [each for each, name in known.items() if not wanted or markup.fold(name) == markup.fold(wanted)]
    if len(fitting) == 1:
        return fitting[0]
    problem = f"has no campaign “{wanted}”" if wanted else f"holds {len(known)} campaigns"
    names = ", ".join(f"“{name}”" for name in known.values())
    raise BuildError(f"{file} {problem}. Choose one with --campaign NAME: {names}.")


def _settle(group: Group, place: str, given: Edition) -> None:
    """Check what the referee typed, and let it overrule what the group has so far."""
    ours, before, name = reference(), group.edition, " ".join(given.name.split())
    try:
        if len(name) > campaigns.MAX_NAME:
            raise BuildError(f"A name has at most {campaigns.MAX_NAME} characters.")
        for switch, choice in given.choices.items():
            DEFAULT_RULES.choosing(switch, choice)
        games = [pack for pack in ours.packs if pack != MY.id]
        for game in set(given.hidden).difference(games):
            raise BuildError(f"There is no game {game!r} to hide. The games are {', '.join(games)}.")
        for key in given.figures:
            entry = ours.entry(_about(key))
            marks = {mark.key for mark in entry.marks if mark.kind == "missing"}
            if key.partition("#")[2] not in (marks := marks | {"statistics"} if entry.kind == "monster" else marks):
                known = " or ".join(f"{entry.id}#{mark}" for mark in sorted(marks))
                raise BuildError(f"There is no missing figure {key!r}." + (known and f" Try {known}."))
    except TablesideError as error:
        raise BuildError(f"{place}: {error}") from None
    group.edition = Edition(
        name or before.name,
        {**before.choices, **given.choices},
        {**before.figures, **given.figures},
        sorted({*before.hidden, *given.hidden}),
    )


def _with_changes(entry: Entry) -> Entry:
    """Return the entry with the links of its fact "Changes" put in `changes`, for which the editor has no field."""
    label = next((each for each in entry.facts if each.lower() == "changes"), "")
    if not (named := label and tuple(markup.links(entry.facts[label]))):
        return entry
    says_more = re.search(r"\w", re.sub(r"\[\[.*?\]\]", "", entry.facts[label]))
    facts = {each: text for each, text in entry.facts.items() if each != label or says_more}
    return replace(entry, facts=facts, changes=tuple(dict.fromkeys((*entry.changes, *named))))


def _warn_of_near_misses(entries: Iterable[Entry], account: Account) -> None:
    """Warn of titles and headings that mention a secret but are published, such as "Secrets of the Mayor".

    The word alone does not hold anything back, since "Secret doors" must be published.
    """
    for entry in entries:
        headings = re.findall(r"^## (.*)", entry.text, re.MULTILINE)
        for label in (entry.title, entry.section, *headings):
            if re.search(r"\bsecrets?\b(?! doors?)", label, re.IGNORECASE):
                account.warn(entry.id, f"“{label}” is published. To hold it back, end it with “(secret)”.")
