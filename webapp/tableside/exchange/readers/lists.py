"""A list with no rolls, whose items are equally likely; and the title and header over any running text."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tableside.exchange.drafts import Draft, DraftRow, Report, quoted, words
from tableside.exchange.readers import _groups, _prose, headings
from tableside.exchange.readers._groups import Group
from tableside.exchange.readers._prose import is_title
from tableside.exchange.readers.reflow import Text

_CHANCE = re.compile(r"(\d{1,3}) ?%[:,]? (?:[-–] |chance (?:of )?)?(.+)|(.+) \(?(\d{1,3}) ?%\)?")
_LIST = "a list to roll on"
_ROLLED = re.compile(r"\b(?:rumou?rs|hooks|encounters|events|omens|complications|random|table)\b", re.IGNORECASE)
_WEIGHT = re.compile(r"(?:[,;:|\t] ?| [x×*] ?| ?\((?:[x×]|weight:? )?)([1-9]\d{0,3})\)?$")
_PUNCTUATION = re.compile(r"(?:[,;|\t] ?(?!\d{3}))(?![^\[\]]{0,400}\]\])")


@dataclass(frozen=True)
class _Setting:
    """The context in which some lines are read.

    `is_sheet` says that they are cells, `is_part` that there are tables around them, and `in_page` that there is prose.
    """

    report: Report
    counter: Report
    title: str = ""
    is_sheet: bool = False
    is_part: bool = False
    in_page: bool = False


def read_head(draft: Draft, above: list[Text]) -> None:
    """Take the dice, the column's heading and the title from the lines over the rows. The rest are notes."""
    header = next((line for line in reversed(above) if _prose.is_header(line.plain)), None)
    heading, lines = "", above
    if header:
        at = above.index(header)
        heading, after = _prose.over_results(header.plain), above[at + 1 :]
        if not heading and after and is_title(after[0].plain):
            heading = after.pop(0).plain
        lines = [line for line in above[:at] if line.plain not in (header.plain, heading) or line is above[0]] + after
    lines = _prose.as_lines(_prose.paragraphs(lines))
    titles = [line for line in lines[-3:] if is_title(line.plain)]
    titles = [line for line in titles if not line.plain.endswith(":")] or titles
    title = next((line for line in reversed(titles) if line.after_blank), titles[0] if titles else None)
    if title is None and len(lines) == 1 and len(lines[0].plain) < 60 and lines[0].plain[-1] != ".":
        title = lines[0]
    if title and not draft.title:
        lines.remove(title)
        draft.title = title.plain.lstrip("# ").rstrip(":")
    said = [header.plain if header else "", draft.title, *(line.plain for line in reversed(lines[-2:]))]
    draft.dice = next(filter(None, map(headings.dice_in, said)), "")
    draft.modified = bool(header and headings._adds_modifier(header.plain))
    draft.columns = [heading]
    draft.notes = [line.words for line in lines]


def read(lines: list[Text], report: Report, counter: Report, title: str) -> list[Draft]:
    return _read(lines, _Setting(report, counter, title))


def _read(lines: list[Text], setting: _Setting) -> list[Draft]:
    """The lists among these lines. The rest go to the report as loose text."""
    report = setting.report
    if len(lines) == 1 and not setting.is_part:
        lines = _one_line(lines[0], setting)
    groups = _groups.find(lines, report, is_sheet=setting.is_sheet, is_titled=bool(setting.title))
    in_page = setting.in_page or (
        len(groups) > 1 and _prose.is_page([each for group in groups for each in group.items])
    )
    drafts: list[Draft] = []
    loose: list[_prose.Paragraph] = []
    follows_list = False
    for group in groups:
        title = "" if drafts else setting.title
        if not _is_list(group, setting, title, in_page=in_page, is_alone=len(groups) == 1 and not setting.is_part):
            notes = _prose.foot_end(group.items) if follows_list and not group.above else 0
            if notes:
                drafts[-1].notes += map(_prose.joined, group.items[:notes])
            loose += [*_prose.paragraphs(group.above), *group.items[notes:]]
            follows_list = False
            continue
        report.count_table()
        drafts.append(_table(group, setting, title))
        follows_list = True
    _prose.keep(loose, report)
    return drafts


def _one_line(line: Text, setting: _Setting) -> list[Text]:
    """Split a single line such as `Rain, Fog, Sun` into a list's items.

    A sentence is left whole, and so are the headings of a sheet that has no rows.
    """
    pieces = [piece.strip() for piece in _PUNCTUATION.split(line.plain) if piece.strip()]
    lengths = sorted(piece.count(" ") + 1 for piece in pieces)
    if len(pieces) < 2 or (line._stops and lengths[len(lengths) // 2] > 2):
        return [line]
    named = any(headings.role(piece) is not headings.Role.OTHER and len(piece) < 12 for piece in pieces[:3])
    are_headings = setting.is_sheet or (named and len(pieces) < 12) or not re.search("[,;|] ", line.plain)
    is_sentence = line._stops or lengths[-1] > 6 or (len(pieces) < 5 and pieces[0][0].isupper() and pieces[1].islower())
    if (are_headings or is_sentence) and not headings.dice_in(setting.title):
        usual = "a sentence" if is_sentence else "headings with no rows under them"
        if not setting.report._prefers("list", line.place, usual=usual, other="a list, split at its punctuation"):
            return [line]
    else:
        setting.report.warn(line.place, "the text is one line, so it was split into a list at its punctuation.")
    return [Text(line.place, words(piece.rstrip(".")), bullet="•") for piece in pieces]


def _is_list(group: Group, setting: _Setting, title: str, *, in_page: bool, is_alone: bool) -> bool:
    """Whether to roll on these items. Where they are kept as text but may be a list, the user is offered that."""
    items = group.items
    said = [title, *(line.plain for line in group.above)]
    faces = [headings.faces(dice) for text in said for dice in headings.all_dice_in(text)]
    is_named = headings.dice_in(title) or any(_groups.names_dice(line) for line in group.above)
    if not items:
        return False
    if len(items) == 1:
        return bool(items[0][0].bullet and (title or group.above)) and is_alone and not _prose.sentences(items[0])
    if len(items) in faces:
        return True
    if any(item[0]._is_prose for item in items):
        return False
    is_bulleted, is_prose = bool(items[0][0].bullet), _prose.is_prose(items)
    are_single = 3 * sum(_prose.sentences(item) > 1 for item in items) <= len(items)
    are_whole = all(len(item) == 1 for item in items)
    invites = any(_ROLLED.search(text) for text in said if is_title(text))
    if is_named and (are_single or not in_page):
        return True
    if is_bulleted:
        is_titled = bool(group.above) and _prose.is_heading(group.above[-1:])
        is_short = sum(map(_prose.length, items)) < 30 * len(items)
        is_list = (is_titled and is_short) if in_page else (invites or not _prose.are_rulings(items))
    elif is_prose:
        is_column = are_whole and are_single and not any(item[0].after_blank for item in items[1:])
        are_things = len(items) > 2 and 3 * sum(item[0].plain.startswith(("A ", "An ")) for item in items) > 2 * len(
            items
        )
        is_list = is_column and (setting.is_sheet or (are_things and not in_page))
        if is_column and invites and not is_list and len(items) > 2:
            return not setting.report._prefers("text", items[0][0].place, usual=_LIST, other="text")
    else:
        is_list = not in_page and (not setting.is_part or (len(items) > 2 and bool(group.above)))
    is_likely = is_bulleted or (are_single and len(items) > (1 if is_prose else 2)) or (is_alone and len(items) > 3)
    is_likely = is_likely and not any(item[-1].plain.endswith(",") for item in items)
    return is_list or (is_likely and setting.report._prefers("list", items[0][0].place, usual="text", other=_LIST))


def _table(group: Group, setting: _Setting, title: str) -> Draft:
    report = setting.report
    draft = Draft((group.above or group.items[0])[0].place, title)
    read_head(draft, group.above)
    for item in group.items:
        setting.counter.count_row()
        draft.rows.append(DraftRow(item[0].place, [_prose.joined(item)]))
    if wrapped := [line.place for item in group.items for line in item[1:]]:
        report.joined(wrapped)
    if not (_by_chance(draft, report) or _by_weight(draft, group, report)):
        draft.list_on(draft.dice, report)
    return draft


def _by_weight(draft: Draft, group: Group, report: Report) -> bool:
    """Weigh the rows if every line ends in a figure, as in `Giants,1` or `Monks (3)`. Return whether that was done.

    The figures may be prices or numbers of monsters, so the user is offered the other reading.
    """
    texts = [item[0]._printed.strip() or item[0].plain for item in group.items]
    found = [each for text in texts if (each := _WEIGHT.search(text, max(len(text) - 16, 1)))]
    if len(found) < len(texts) or any(len(item) > 1 or len(item[0].words.parts) > 1 for item in group.items):
        return False
    weights = [int(each[1]) for each in found]
    are_rolls = len(weights) > 2 and weights == list(range(1, len(weights) + 1))
    if draft.dice and not are_rolls and headings.faces(draft.dice) != sum(weights):
        return False
    usual = (
        f"a list with a {'roll' if are_rolls else 'weight'} after each item, as in {quoted(group.items[0][0].plain)}"
    )
    if report._prefers(
        "unweighted", draft.rows[0].place, usual=usual, other="equally likely items, with their figures"
    ):
        return False
    for row, each in zip(draft.rows, found, strict=True):
        row.cells = [words(row.cells[0].plain.removesuffix(" ".join(each[0].split())))]
    draft.weigh([1] * len(weights) if are_rolls else weights)
    return True


def _by_chance(draft: Draft, report: Report) -> bool:
    """Set the rows' chances if every line is like `25% Silver` or `Silver: 25%`. Return whether that was done."""
    found = [_CHANCE.fullmatch(row.cells[0].plain) for row in draft.rows if len(row.cells[0].parts) == 1]
    matches = [each for each in found if each and int(each[1] or each[4]) <= 100]
    if draft.dice or len(matches) < len(draft.rows):
        return False
    for row, each in zip(draft.rows, matches, strict=True):
        row.cells = [words(each[2] or each[3].rstrip(" :,-–"))]
    report.warn(draft.place, "every line has a percentage, which was read as that row’s chance.")
    draft.set_chances([int(each[1] or each[4]) for each in matches], report)
    return True
