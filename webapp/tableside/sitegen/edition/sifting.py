"""Takes the secret parts out of Markdown. Where the end of one is in doubt, more is taken out and not less."""

import re
from collections.abc import Iterator

from tableside.sitegen.edition.marks import ASK, MAY_BE_MARKED, is_marked, is_secret, secret_parts

# Stands where something was taken out. Decoded text never holds it.
_GONE = "\0"
_FENCED = r"^[ \t>]*(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)^[ \t>]*(?P=fence)[`~]*[ \t]*$"
_CLOSED_COMMENT = re.compile(r"%%.*?%%|<!--.*?-->", re.DOTALL)
_COMMENT = re.compile(
    rf"{_FENCED}|(?P<span>(?<![`\\])(?P<ticks>`++)[^`\n]+(?P=ticks))"
    r"|(?s:%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|\{#\s.*?(?:#\}|\Z)|\{%-? *comment.*?(?:endcomment *-?%\}|\Z))",
    re.MULTILINE,
)
_ELEMENT = re.compile(r"(?is)<([a-z][\w-]*+)([^<>]*+)>(?=\s*+<summary[^<>]*+>(.{0,200}?)</summary|(.{0,200}?)</\1|)")
_MARGIN = re.compile(r"[\s>]*")
_HEADING = re.compile(r"(#{1,6})(?!#) ?(.+)")
_BOLD_HEADING = re.compile(r"(\*\*|__)[^*_]+\1:?|[^:]{1,30}:")
_ITEM = re.compile(r"[-*+] |(\d+[.)] )")
_BOX = re.compile(
    r"(?:[-*+] +> *)?\[!(?P<callout>[^\]]*)\][-+]?|(?P<set_in>!!!|\?\?\?\+?|=== )|(?P<fence>([:/`~])\4{2,})"
)
_BAR = re.compile(r"(?<!\\)\|(?![^\[|]*\]\])")
_RULE = re.compile(r"[\s>]*\|?(?: *:?-+:? *\|)+[ :-]*")


def sift(text: str, *, prose: bool = True) -> tuple[str, list[tuple[int, str]]]:
    """The public text, and the line and kind of each part that was taken out. Later blocks stay on their lines.

    Without `prose`, marked paragraphs and rows are left for whoever reads the text as tables.
    """
    if not MAY_BE_MARKED.search(text) and "{" not in text:
        return text, []
    held: list[tuple[int, str]] = []
    text = _without_elements(_without_comments(text.replace(_GONE, ""), held), held)
    lines = _Lines(text, held)
    lines.cut_blocks(prose)
    if prose:
        for table in lines.tables():
            lines.cut_table(table)
        lines.cut_notes()
    return lines.joined(), sorted(held)


def _gone(text: str) -> str:
    return _GONE + f"\n{_GONE}" * text.count("\n")


def _without_comments(text: str, held: list[tuple[int, str]]) -> str:
    def replaced(found: re.Match[str]) -> str:
        if found["span"]:
            return found[0]
        left = _CLOSED_COMMENT.sub(lambda each: _gone(each[0]), found[0]) if found["fence"] else _gone(found[0])
        if left != found[0]:
            is_open = not found["fence"] and not found[0][2:].endswith(("%%", "-->", "}"))
            kind = "a comment that is never closed, and so the rest" if is_open else "a comment"
            held.append((text.count("\n", 0, found.start()) + 1, kind))
        return left

    return _COMMENT.sub(replaced, text)


def _without_elements(text: str, held: list[tuple[int, str]]) -> str:
    """Take out HTML that is secret by its name, class or summary, and what stands under a secret HTML heading."""
    at = 0
    while found := _ELEMENT.search(text, at):
        name, at = found[1].lower(), found.end()
        classes = re.findall(r"""\bclass *= *(?:"([^"]*)|'([^']*)|(\S+))""", found[2], re.IGNORECASE)
        labels = [name, *" ".join(map("".join, classes)).split(), re.sub("<[^<>]*>", "", found[3] or "")]
        if re.fullmatch("h[1-6]", name) and is_secret(re.sub("<[^<>]*>", "", found[4] or "")):
            following = re.compile(f"<h[1-{name[1]}]|\\Z", re.IGNORECASE).search(text, at)
            end = following.start() if following else len(text)
        elif any(map(is_secret, labels)) or re.search(r"\shidden(?![\w-])|display: *none", found[2]):
            end = at if name == "img" else _element_end(text, name, at)
        else:
            continue
        held.append((text.count("\n", 0, found.start()) + 1, "secret HTML"))
        text, at = text[: found.start()] + _gone(text[found.start() : end]) + text[end:], found.start()
    return text


def _element_end(text: str, name: str, at: int) -> int:
    depth = 1
    for tag in re.compile(rf"<(/?){name}(?![\w-])[^<>]*>", re.IGNORECASE).finditer(text, at):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return len(text)


class _Lines:
    def __init__(self, text: str, held: list[tuple[int, str]]) -> None:
        self.held = held
        self.lines = text.split("\n")
        self.cited = set(re.findall(r"\[\^[^\]]+\](?!:)", text))
        typed = text.replace(_GONE, "").expandtabs(4).split("\n")
        self.bare = [_MARGIN.sub("", line, 1).rstrip() for line in typed]
        self.margins = [line[: len(line.rstrip()) - len(bare)] for line, bare in zip(typed, self.bare, strict=True)]
        code = re.sub(_FENCED, lambda found: re.sub(".+", "", found[0]), text, flags=re.MULTILINE).split("\n")
        self.in_code = [not line for line in code]

    def cut(self, start: int, end: int, what: str) -> None:
        while end - 1 > start and not self.bare[end - 1]:
            end -= 1
        if set(self.lines[start:end]) != {_GONE}:
            self.held.append((start + 1, what))
        self.lines[start:end] = [_GONE] * (end - start)

    def cut_blocks(self, prose: bool) -> None:
        """Cut out secret sections and callouts, and with `prose` marked paragraphs too.

        Every line is looked at, since a secret that starts within another may end after it.
        """
        rows = {number for table in self.tables() for number in table}
        for at, line in enumerate(self.bare):
            if end := self.section_end(at):
                self.cut(at, end, f"the section “{line.strip('#*_: ')}”")
            elif end := self.box_end(at):
                self.cut(at, end, "a secret callout")
            elif prose and at not in rows and is_marked(line):
                start = self.paragraph_start(at)
                item = self.lines[start] != _GONE and _ITEM.match(self.bare[start])
                self.cut(start, max(self.set_in_end(start), self.set_in_end(at)), "a secret paragraph or item")
                if item and item[1]:  # it may be a row to roll on
                    self.lines[start] = f"{self.margins[start]}{item[1]}{ASK}"

    def after(self, at: int) -> Iterator[int]:
        return iter(range(at + 1, len(self.lines)))

    def level(self, at: int, *, underlined: bool) -> int:
        """Return a heading's level, from 1 to 6, or 9 for a line that is not certainly a heading."""
        if self.in_code[at] or self.margins[at]:
            return 9
        if found := re.match("(#{1,6}) ", self.bare[at]):
            return len(found[1])
        return (self.underline(at) or 9) if underlined and not self.bare[at - 1] else 9

    def underline(self, at: int) -> int:
        under = "".join(self.bare[at + 1 : at + 2]) if self.bare[at] else ""
        return {"=": 1, "-": 2}.get("".join(set(under)), 0)

    def section_end(self, at: int) -> int | None:
        line, underline = self.bare[at], self.underline(at)
        if heading := _HEADING.fullmatch(line):
            level, label = len(heading[1]), heading[2] if line[len(heading[1])] == " " or line[1] == "#" else ""
        else:
            level, label = underline or 6, line if underline or _BOLD_HEADING.fullmatch(line) else ""
        if not is_secret(label) or (_ITEM.match(line) and not underline):
            return None
        ends = (n for n in self.after(at) if self.level(n, underlined=bool(underline) and not heading) <= level)
        return next(ends, len(self.lines))

    def box_end(self, at: int) -> int | None:
        """Return the end of a secret callout, admonition, tab or fenced block that starts here, or else None."""
        if not (box := _BOX.match(self.bare[at])):
            return None
        rest = self.bare[at][box.end() :].removeprefix("ad-")
        kinds = rest.partition('"')[0] if box["callout"] is None else box["callout"]
        labels = [*re.split(r"[\s|\[\]]+", kinds), *re.split(r'["|\[\]]', rest), rest.strip().partition(" ")[2]]
        if box["fence"]:
            labels += [line[6:] for line in self.bare[at + 1 : at + 3] if line.startswith("title:")]
        if not any(map(is_secret, labels)):
            return None
        if box["set_in"]:
            return self.set_in_end(at)
        if box["fence"]:
            return self.fence_end(at, box["fence"])
        depth = max(self.margins[at].count(">"), 1)
        outside = (n for n in self.after(at) if self.margins[n].count(">") < depth)
        ends = (n for n in outside if self.is_blank(n) or self.level(n, underlined=False) < 9)
        return next(ends, len(self.lines))

    def is_blank(self, at: int) -> bool:
        return not self.bare[at] and _GONE not in self.lines[at]

    def fence_end(self, at: int, fence: str) -> int:
        depth = 1
        for n in self.after(at):
            if self.bare[n].startswith(fence):
                depth += 1 if self.bare[n].strip(fence) else -1
            if not depth:
                return n + 1
        return len(self.lines)

    def set_in_end(self, at: int) -> int:
        """Return the end of the lines that run on from this one, and of all that is indented below it."""
        *quotes, indent = self.margins[at].split(">")
        for n in self.after(at):
            line, spaces = self.bare[n], self.margins[n].split(">")
            if line and len("".join(spaces[len(quotes) : len(quotes) + 1])) <= len(indent):
                is_like = any(each.match(line) and each.match(self.bare[at]) for each in (_ITEM, _BOX))
                if self.is_blank(n - 1) or is_like or self.level(n, underlined=False) < 9:
                    return n
        return len(self.lines)

    def paragraph_start(self, at: int) -> int:
        while at and self.bare[at - 1] and not _ITEM.match(self.bare[at]) and not _HEADING.match(self.bare[at - 1]):
            at -= 1
        return at

    def tables(self) -> Iterator[list[int]]:
        """Yield the indices of each table's lines."""
        for rule in range(1, len(self.lines)):
            if self.lines[rule - 1] != _GONE and _RULE.fullmatch(self.lines[rule].replace(_GONE, "")):
                ends = (n for n in self.after(rule) if "|" not in self.bare[n] and self.lines[n] != _GONE)
                yield [n for n in range(rule - 1, next(ends, len(self.lines))) if self.lines[n] != _GONE]

    def cut_table(self, numbers: list[int]) -> None:
        rows = [[cell.strip() for cell in _BAR.split(re.sub(r"^\||\|$", "", self.bare[n]))] for n in numbers]
        columns, marked = secret_parts(rows[0], rows[2:])
        keyed = all(re.fullmatch(r"[\d\W]+", row[0]) for row in rows[2:])
        if len(rows[0]) - len(columns) <= keyed and columns:
            self.cut(numbers[0], numbers[-1] + 1, "a table whose results are secret")
            return
        self.held += [(numbers[0] + 1, f"the column “{rows[0][column]}”") for column in sorted(columns)]
        self.held += [(numbers[at + 2] + 1, "a secret row") for at in marked]
        for at, (number, row) in enumerate(zip(numbers, rows, strict=True), -2):
            cells = [cell for column, cell in enumerate(row) if column not in columns]
            if at in marked:
                cells = [row[0], ASK, *[""] * (len(cells) - 2)] if keyed else []
            if columns or at in marked:
                self.lines[number] = f"{self.margins[number]}| {' | '.join(cells)} |" if cells else _GONE

    def cut_notes(self) -> None:
        """Cut out the footnotes that only secret text referred to."""
        uncalled = self.cited - set(re.findall(r"\[\^[^\]]+\](?!:)", "\n".join(self.lines)))
        for at, line in enumerate(self.bare):
            if line.partition(":")[0] in uncalled and self.lines[at] != _GONE:
                following = (n for n in self.after(at) if self.bare[n].startswith("[^"))
                self.cut(at, min(self.set_in_end(at), next(following, len(self.lines))), "a secret’s footnote")

    def joined(self) -> str:
        """Return the text that is left.

        A line that was emptied would split its list or table, so it is moved down to the next blank line.
        """
        kept, owed = [], 0
        for line in self.lines:
            left = line.replace(_GONE, "")
            if left != line and not left.strip(" \t>"):
                owed += 1
            elif left.strip():
                kept.append(left)
            else:
                kept += [""] * (owed + 1)
                owed = 0
        return "\n".join(kept)
