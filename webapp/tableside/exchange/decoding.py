"""Decodes bytes, as any program saved them, into clean text with one kind of line end."""

from __future__ import annotations

import codecs
import math
import re
import unicodedata
from contextlib import suppress

from tableside.exchange.drafts import Report, quoted
from tableside.exchange.limits import MAX_BYTES, ExchangeError, at_most

# What the preview offers. Each key names a module of `encodings`, which the site's build bundles.
_ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16 LE",
    "utf_16_be": "UTF-16 BE",
    "utf_32": "UTF-32",
    "utf_32_le": "UTF-32 LE",
    "utf_32_be": "UTF-32 BE",
    "cp1252": "Windows-1252",
    "mac_roman": "Mac Roman",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "iso8859_15": "ISO 8859-15",
    "cp437": "DOS 437",
    "cp850": "DOS 850",
}
# With more candidates, Western files are garbled.
_NARROW = ["utf_16", "cp1252", "mac_roman"]  # the library tries utf_16 only on a marked file
_GUESSED = [*(codec for codec in _ENCODINGS if codec.startswith("utf")), *_NARROW]
_COPY_IT = "Copy the table and paste it, or save it as CSV."
_NOT_TEXT = {
    b"%PDF-": "this is a PDF. Open it, copy the table's text and paste that.",
    b"PK\x03\x04": f"this is a workbook, a document or a zip archive. {_COPY_IT}",
    b"\xd0\xcf\x11\xe0": f"this is an Excel or Word file. {_COPY_IT}",
    b"{\\rtf": f"this is a rich text file. {_COPY_IT}",
    b"\x89PNG": "this is a picture, and only text can be read.",
    b"\xff\xd8\xff": "this is a picture, and only text can be read.",
    b"\x1f\x8b": "this is a compressed file. Unpack it first.",
}
# A character that was encoded twice has become two or more, of which a no-break space may have become a plain one.
_MAYBE_TWICE_ENCODED = re.compile(r"[ -~]?(?:[^\x00-\x85][^\x00-\x7f]+|(?<=[a-z ])Ã(?= ))[ -~]?")
_LINE_END = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]|\xad ?")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_PRESENTATION = re.compile("[\ufb00-\ufb06\uff0b\uff0d\uff10-\uff19]")
# Single zeros are no sign of a binary file: they are what UTF-16 looks like in another encoding.
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a]|\x00{4}")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes | str, report: Report) -> str:
    """The text of a paste, or of a file in the encoding that the user chose or else the likeliest."""
    at_most(len(data), MAX_BYTES, "bytes")
    text = data if isinstance(data, str) else _characters(data, report)
    text = _mend_twice_encoded(text.lstrip("\ufeff"), report)
    text = _LINE_END.sub("\n", text)
    if (lost := text.find("\ufffd")) >= 0:
        report.warn(_line(text, lost), "a character is damaged or was lost, and shows as \ufffd.")
    return text.lstrip("\ufeff")


def tidy(text: str) -> str:
    """Drop what cannot be seen, and spell ligatures and wide digits as they are typed."""
    text = _UNSEEN.sub("", _COLOUR_CODE.sub("", text))
    if text.isascii():
        return text
    text = _PRESENTATION.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", _ODD_SPACE.sub(" ", text)))


def _line(text: str, index: int) -> str:
    breaks = len(_LINE_END.findall(text, 0, index)) + text.count("\n", 0, index) - text.count("\r\n", 0, index)
    return f"line {breaks + 1}"


def _characters(data: bytes, report: Report) -> str:
    for signature, refusal in _NOT_TEXT.items():
        if data.startswith(signature):
            raise ExchangeError(refusal)
    text = _as_chosen(data, report) if report._encoding else _as_guessed(data, report)
    start = text[:2000]
    if len(_CONTROL.findall(start.rstrip("\0"))) > 1 + len(start) / 50:
        raise ExchangeError(f"this is not a text file. {_COPY_IT}")
    return text


def _as_guessed(data: bytes, report: Report) -> str:
    # The library takes some sound UTF-8, and short Western files, for something else. UTF-16 and UTF-32 hold zeros.
    candidates = _GUESSED if b"\0" in data else _NARROW
    if candidates is _NARROW:
        with suppress(UnicodeDecodeError):
            return data.decode()
    from charset_normalizer import from_bytes

    # No reading is too messy to give, since the user needs a preview in which to choose a better one.
    guess = from_bytes(data, cp_isolation=candidates, threshold=math.inf, language_threshold=1.0).best()
    assert guess is not None, "any bytes are Mac Roman"
    text = str(guess)
    if not guess.bom and guess.encoding != "utf_8":
        first = re.search(r"[^\x00-\x7f]", text)
        cause = f"the file’s encoding was guessed: {_ENCODINGS[guess.encoding]}."
        report.warn(_line(text, first.start() if first else 0), f"{cause} If letters look wrong, choose another.")
    return text


def _as_chosen(data: bytes, report: Report) -> str:
    """Decode a file in the encoding that the user chose, and refuse it if most of its non-ASCII bytes do not fit.

    A file that is cut short, or has a few stray bytes among many that fit, is read with a warning.
    """
    name = report._encoding
    codec = next((codec for codec, label in _ENCODINGS.items() if label.lower() == name.lower()), name)
    try:
        label = _ENCODINGS.get(codecs.lookup(codec).name.replace("-", "_"), name)
        text = data.decode(codec, "replace")
    except (LookupError, ValueError):
        known = ", ".join(_ENCODINGS.values())
        raise ExchangeError(f"{quoted(name)} is not a known text encoding. Choose one such as {known}.") from None
    # A \ufffd that the file itself holds is no misfit, and nor is a last character that was cut in half.
    misfits = len(text) - len(data.decode(codec, "ignore")) - text.endswith("\ufffd")
    if 2 * misfits > len(text) - len(text.encode("ascii", "ignore")):
        place = _line(text, text.index("\ufffd"))
        raise ExchangeError(f"the bytes on {place} are not {label}. Choose another encoding.")
    return text


def _mend_twice_encoded(text: str, report: Report) -> str:
    """Repair UTF-8 that was read in another encoding and saved again, and warn of it.

    A spreadsheet that opens UTF-8 as Windows-1252 saves `1–2` as `1â€“2`.
    """
    if text.isascii():
        return text
    # ftfy takes seconds over a long file, so it is given each doubtful stretch once, and nothing else.
    stretches = list(dict.fromkeys(found[0] for found in _MAYBE_TWICE_ENCODED.finditer(text)))
    if not stretches:
        return text
    from ftfy import fix_encoding

    mended = dict(zip(stretches, fix_encoding("\n".join(stretches)).split("\n"), strict=True))
    first = next((stretch for stretch in stretches if mended[stretch] != stretch), None)
    if first is None:
        return text
    cause = f"{quoted(first.strip())} is UTF-8 that was read in another encoding. It and any like it were mended."
    report.warn(_line(text, text.index(first)), cause)
    return _MAYBE_TWICE_ENCODED.sub(lambda found: mended[found[0]], text)
