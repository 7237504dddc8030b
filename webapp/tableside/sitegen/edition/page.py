"""A Markdown page, parsed, and the tables in it that can be rolled."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import PurePosixPath

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tableside.content import markup
from tableside.exchange.assembly import Source, _as_title
from tableside.exchange.drafts import Draft, Report
from tableside.exchange.limits import MAX_TITLE
from tableside.exchange.readers import markdown
from tableside.sitegen.edition.front_matter import Front
from tableside.sitegen.edition.links import key, wiki_parts

BLOCKS = ("table_open", "bullet_list_open", "ordered_list_open", "paragraph_open")
OWN_ANCHOR = re.compile(r" *\{:? *#([\w-]+)[^{}]*\} *$")
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]\n]+)\]\]")
_ADMONITION = re.compile(r'(?:!!!|\?\?\?\+?|===(?= ")) *([\w-]*)[^"]*(?:"(.*)")? *')
_BLOCK_ID = re.compile(r"(?:^| )\^[\w-]+ *$", re.MULTILINE)
# A link with no words, such as a picture, tells the reader of tables nothing.
_UNLABELLED = re.compile(r"!?\[ *(?:!\[\]\([^()\n]*\))?\]\([^()\n]*\)|\[\[[ |#^]*\]\]")
_ROLL_COLUMN = re.compile(r"(?:^|\|)[ *]*(?:roll|die|dice|chance|weight|%)\W", re.IGNORECASE | re.MULTILINE)
# MkDocs lets it hold spaces, which CommonMark does only between angle brackets.
_FILE_ADDRESS = re.compile(r'\]\(([^()<>"\n ]+ [^()<>"\n]*\.\w+(?:#[\w-]*)?)\)')
_DIE = re.compile(r"(?<![a-z])d[\d%]", re.IGNORECASE)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("wiki", "", 0)
        token.info, token.content = wiki_parts(found[2])
        token.markup = found[1]
    state.pos = found.end() if found else state.pos
    return bool(found)


MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("html_block")
MARKDOWN.inline.ruler.before("link", "wiki", _wiki_link)


@dataclass
class Page:
    """A Markdown page whose secrets have been taken out of `text`.

    After `read_tables`, `source` has a draft for each table, and `places` the index of each one's token.
    """

    path: str
    front: Front
    text: str
    source: Source = field(init=False)
    places: list[int] = field(init=False)

    def __post_init__(self) -> None:
        self.text = _with_callouts(self.text)

    @cached_property
    def tokens(self) -> list[Token]:
        text = re.sub(r"^\[(?=\^[^\]]+\]:)", r"\\[", _BLOCK_ID.sub("", self.text), flags=re.MULTILINE)
        return MARKDOWN.parse(_FILE_ADDRESS.sub(r"](<\1>)", text))

    @property
    def starts_with_title(self) -> bool:
        return bool(self.tokens) and self.tokens[0].tag == "h1"

    @cached_property
    def name(self) -> str:
        """The file's name without its suffix. An index or a readme has its folder's name."""
        path = PurePosixPath(self.path)
        return (path.parent.name or "home") if path.stem.lower() in ("index", "readme") else path.stem

    @cached_property
    def title(self) -> str:
        given = " ".join(self.front.get("title", ()))
        heading = words_of(self.tokens[1]) if self.starts_with_title else ""
        return " ".join((heading or given or _as_title(self.name) or "Untitled").split())[:MAX_TITLE]

    @cached_property
    def headings(self) -> dict[int, tuple[str, set[str]]]:
        """Each heading's id and the keys that links may call it, by the index of its token."""
        found: dict[int, tuple[str, set[str]]] = {}
        taken: set[str] = set()
        for at, (token, inline) in enumerate(pairwise(self.tokens)):
            if token.type == "heading_open":
                names = [*OWN_ANCHOR.findall(inline.content), words_of(inline)]
                slug = markup.slugify(names[0])
                slug = f"{slug}-{len(found) + 1}" if slug in taken else slug
                taken.add(slug)
                found[at] = slug, set(map(key, names))
        return found

    def read_tables(self, text: str) -> None:
        """Set `source` and `places` from the tables in `text`: the page's own text, perhaps with links rewritten."""
        report = Report(self.path, _is_page=True)
        self.source, self.places = Source(report, "markdown"), []
        spans = []
        for draft in markdown.read(_UNLABELLED.sub("", text), report):
            at = self._block_at.get(_line(draft.rows[0].place) - 1) if draft.rows else None
            if at is not None and self._is_rolled(draft, self.tokens[at]):
                self.source.drafts.append(draft)
                self.places.append(at)
                spans.append(range(_line(draft.place), max(_line(row.place) for row in draft.rows) + 1))
        # The page itself shows all the rest, so the reader's notes and doubts about that are not wanted.
        report._loose.clear()
        about = (each for each in report._warnings if any(_line(each[len(self.path) :]) in span for span in spans))
        report._warnings = dict.fromkeys(each for each in about if "It can also be read as" not in each)

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _block_at(self) -> dict[int, int]:
        """Maps a line's index to the index of the token of its table, or else of its outermost list or paragraph."""
        found: dict[int, int] = {}
        for at, token in enumerate(self.tokens):
            if token.type in BLOCKS and token.map:
                found |= {line: at for line in range(*token.map) if token.type == "table_open" or line not in found}
        return found

    @cached_property
    def _outer_blocks(self) -> list[int]:
        """The indices of the tokens that start a block which is inside no other."""
        return [at for at, token in enumerate(self.tokens) if token.level == 0 and token.nesting >= 0]

    def _is_rolled(self, draft: Draft, block: Token) -> bool:
        """Whether a table or a list is one to roll on.

        It needs a block id, or dice in its title or just above its rows. A list of ability scores has neither.
        """
        is_table = block.type == "table_open"
        first = _line(draft.rows[0].place) - 1
        above = [line for line in self._lines[max(0, first - 8) : first] if line.strip()][-3 if is_table else -1 :]
        is_headed = is_table and bool(_ROLL_COLUMN.search("\n".join(above[-2:])))
        has_rolls = draft.rolled or any(row.chance is not None for row in draft.rows)
        return bool(draft.names) or (has_rolls and (is_headed or bool(_DIE.search(" ".join([draft.title, *above])))))

    @property
    def is_one_table(self) -> bool:
        """Whether the page is only one table and a plain note, so that the table's own page can replace it."""
        blocks = self._outer_blocks
        if len(self.places) != 1 or len(blocks) > self.starts_with_title + 2:
            return False
        rest = [at for at in blocks[self.starts_with_title :] if at not in self.places]
        is_plain = (self.tokens[at].tag == "p" and not re.search(r"[\[<]", self.tokens[at + 1].content) for at in rest)
        whole = self.places[0] in blocks and self.tokens[self.places[0]].tag == "table"
        return whole and all(is_plain) and "changes" not in self.front

    def table_called(self, anchor: str) -> int | None:
        """The index of the draft that has this key as its title or its block id."""
        called = (at for at, each in enumerate(self.source.drafts) if anchor in map(key, (each.title, *each.names)))
        return next(called, None) if anchor else None


def words_of(inline: Token) -> str:
    words = (each.content for each in inline.children or () if each.type in ("text", "code_inline", "wiki"))
    return OWN_ANCHOR.sub("", "".join(words)).strip()


def _line(place: str) -> int:
    return int(found[1]) if (found := re.search(r"lines? (\d+)", place)) else 0


def _with_callouts(text: str) -> str:
    """MkDocs' admonitions and tabs as Obsidian's callouts, which are quotations. Every line stays where it is."""
    lines, depth = list[str](), 0
    for line in text.expandtabs(4).split("\n"):
        if line.strip():
            before, depth = depth, min(depth, (len(line) - len(line.lstrip(" "))) // 4)
            if depth < before and not lines[-1].strip("> "):
                lines[-1] = "> " * depth
        line = line[4 * depth :]
        if box := _ADMONITION.fullmatch(line):
            depth, line = depth + 1, f"[!{box[1] or 'tab'}] {box[2] or ''}"
        lines.append("> " * depth + line)
    return "\n".join(lines)
