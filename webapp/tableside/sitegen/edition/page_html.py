"""A page as HTML, and in our own markup for search and sharing. Its author's HTML is never passed on."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from markdown_it.token import Token
from markupsafe import Markup, escape

from tableside.content import markup
from tableside.content.tables import Table
from tableside.render import text as rendered
from tableside.sitegen.edition.links import wiki_parts
from tableside.sitegen.edition.page import MARKDOWN, OWN_ANCHOR, Page

_TAG = re.compile(
    r"</?(a|abbr|[bipsu]|big|blockquote|br|center|code|del|details|div|em|fig\w+|font|h[1-6r]|img|ins|kbd|li|mark|[ou]l"
    r"|section|small|span|strong|su[bp]|summary|table|t[dhr]|tbody|thead)[\s/>]",
    re.IGNORECASE,
)
_CALLOUT = re.compile(r"\[!([\w-]+)[^\]]*\][-+]? *")
_ROLLER = re.compile(r"dice(?:-mod|[-+])?: *(?:.*?\[\[(.+?)\]\]|([^|]+)).*")
_ATTRIBUTES = re.compile(r"^\{[:.# a-z][^{}]*\}")
_PICTURE = Markup('<img src="{}" alt="{}" loading="lazy">')
_FRAMED = {"<table>": '<div class="scroller" tabindex="0"><table>', "</table>": "</table></div>"}


class Lead(NamedTuple):
    """Where a link goes: to an `address`, which may be that of an `entry` or of a picture.

    `words` take the place of its label, and `title` of a label that is only the entry's id.
    """

    address: str = ""
    entry: str = ""
    is_picture: bool = False
    words: str = ""
    title: str = ""


class Writer:
    """Writes a page as HTML, and gathers it in our own markup as `text`.

    `follow` says where a link's address leads. With `breaks`, lines end where they were typed.
    """

    def __init__(self, page: Page, follow: Callable[[str], Lead], *, breaks: bool) -> None:
        self.page, self.follow, self.breaks = page, follow, breaks
        self.text = ""
        self.has_html = False

    def pieces(self, tables: Mapping[int, Sequence[Table]]) -> tuple[str, ...]:
        """Return the page as pieces of HTML, with a table's id between each two.

        `tables` are keyed by the index of the token that each came from.
        """
        tokens, written = self.page.tokens, list[Token]()
        at = 3 * self.page.starts_with_title
        deeper = any(token.tag == "h1" for token in tokens[at:])
        while at < len(tokens):
            token = tokens[at].copy()
            if at in tables:
                block = tokens[at : next(n for n in range(at + 1, len(tokens)) if tokens[n].level == token.level) + 1]
                written += self._tables(tables[at])
                if _is_replaced(block, tables[at]):
                    at += len(block)
                    continue
            if token.type.startswith("heading"):
                token.tag = f"h{min(int(token.tag[1]) + deeper, 6)}"
                token.attrs = {"id": self.page.headings[at][0]} if token.nesting > 0 else {}
            if token.type == "inline":
                token.children = [Token("html_inline", "", 0, content=self._block(at))]
            elif token.type in ("fence", "code_block"):
                self.text += f"\n\n{markup.escape(token.content)}"
            written.append(token)
            at += 1
        html = MARKDOWN.renderer.render(written, MARKDOWN.options, {}).replace("<p></p>", "")
        return tuple(re.sub("</?table>", lambda tag: _FRAMED[tag[0]], html).split("\0"))

    def _tables(self, tables: Sequence[Table]) -> Iterator[Token]:
        for table in tables:
            self.text += f"\n\nTable: {markup.link(table.id, table.title)}"
            title = Markup('<p class="label">{}</p>').format(table.title) if len(tables) > 1 else ""
            yield Token("html_block", "", 0, content=f"{title}\0{table.id}\0")

    def _block(self, at: int) -> str:
        """The HTML of a paragraph, a heading or a cell."""
        above, holder, token = (self.page.tokens[max(n, 0)] for n in (at - 2, at - 1, at))
        parts, is_heading = [each.copy() for each in token.children or ()], holder.type == "heading_open"
        if parts and is_heading:
            parts[-1].content = OWN_ANCHOR.sub("", parts[-1].content)
        if parts and above.type == "blockquote_open" and (callout := _CALLOUT.match(parts[0].content)):
            end = next((n for n, each in enumerate(parts) if each.type == "softbreak"), len(parts))
            parts[0].content = parts[0].content[callout.end() :] or callout[1].capitalize() * (end == 1)
            title = [Token("strong_open", "strong", 1), *parts[:end], Token("strong_close", "strong", -1)]
            parts = [*title, Token("hardbreak", "br", 0), *parts[end + 1 :]]
        runs = [] if token.content == "[TOC]" else list(self._runs(parts, dice=holder.tag in ("p", "td")))
        if holder.tag in ("td", "th"):
            start = "\n- " if above.tag == "tr" else " · "
        elif above.type == "list_item_open":
            start = f"\n{above.info}. " if above.info else "\n- "
        else:
            start = "\n\n## " if is_heading else "\n\n"
        self.text += start + "".join(words for _, words in runs)
        return "".join(html for html, _ in runs)

    def _runs(self, parts: Sequence[Token], *, dice: bool) -> Iterator[tuple[str, str]]:
        """Yield each run of inline tokens as a pair: its HTML, and our markup."""
        rest, after_link = iter(parts), False
        for part in rest:
            if part.type == "link_open":
                inside = list(takewhile(lambda each: each.type != "link_close", rest))
                yield self._link(str(part.attrs["href"]), list(self._runs(inside, dice=False)))
            elif part.type == "image":
                yield self._link(str(part.attrs["src"]), [_plain(part.content)], in_place=True)
            elif part.type == "wiki":
                yield self._link(part.info, [_plain(part.content)], in_place=bool(part.markup))
            elif part.type == "code_inline":
                yield self._code(part.content, dice=dice)
            elif part.type == "html_inline":
                yield self._tag(part.content)
            elif part.type in ("softbreak", "hardbreak"):
                yield "<br>" if self.breaks or part.type == "hardbreak" else "\n", " "
            elif part.nesting:
                yield f"<{'/' * (part.nesting < 0)}{part.tag}>", ""
            else:
                yield self._text(_ATTRIBUTES.sub("", part.content) if after_link else part.content, dice=dice)
            after_link = part.type in ("link_open", "image")

    def _text(self, text: str, *, dice: bool) -> tuple[str, str]:
        """Return plain text as HTML and markup. With `dice`, its dice can be rolled, and log under the page's title."""
        html, words = _plain(text)
        return rendered._with_dice(text, None, self.page.title) if dice else html, words

    def _link(self, address: str, label: Sequence[tuple[str, str]], *, in_place: bool = False) -> tuple[str, str]:
        lead = self.follow(address)
        if instead := lead.words or (label == [_plain(lead.entry)] and lead.title):
            label = [_plain(instead)]
        html, words = "".join(html for html, _ in label), "".join(words for _, words in label)
        if lead.is_picture and in_place:
            return _PICTURE.format(lead.address, "" if words.isdecimal() else markup.plain(words)), ""
        if not lead.address:
            return html, words
        link = rendered._LINK.format(lead.address, Markup(html) or lead.address)
        return link, markup.link(lead.entry, markup.plain(words)) if lead.entry else words

    def _code(self, code: str, *, dice: bool) -> tuple[str, str]:
        if not (roller := _ROLLER.fullmatch(code)):
            return Markup("<code>{}</code>").format(code), _plain(code)[1]
        if not roller[1]:
            return self._text(roller[2], dice=dice)
        address, label = wiki_parts(roller[1])
        return self._link(address, [_plain(label)])

    def _tag(self, tag: str) -> tuple[str, str]:
        """Return the HTML and markup for an author's tag. An unknown one, such as `<your name>`, stays as text."""
        if not (found := _TAG.match(tag)):
            return _plain(tag)
        if source := found[1].lower() == "img" and re.search(r"""\bsrc=["']([^"']+)""", tag):
            return self._link(source[1], [], in_place=True)
        if found[1].lower() in ("br", "tr", "li"):
            return "" if tag[1] == "/" else "<br>", " "
        self.has_html |= found[1].lower() in ("a", "table")
        return (" ", " ") if found[1].lower() in ("td", "th", "p", "div", "summary") else ("", "")


def _plain(text: str) -> tuple[str, str]:
    return escape(text), markup.escape(text, before_markup=True)


def _is_replaced(block: Sequence[Token], tables: Sequence[Table]) -> bool:
    """Whether the tables show all that this block holds. Any other stays, below them."""
    items = sum(token.type == "list_item_open" for token in block)
    return block[0].tag == "table" or not tables or items == sum(len(table.rows) for table in tables)
