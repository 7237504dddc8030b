"""The shell's scripts, its style sheet, and the app's manifest and icons, each under an address that holds its hash."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from tableside.dice import phrases
from tableside.sitegen.hashed import write_file, write_folder
from tableside.sitegen.runtime import Runtime

SHELL = Path(__file__).parents[1] / "shell"
_NOT_MODULES = {"sw.js", "early.js", "framed.js"}
# Each comes after those that it imports.
_WIKI_MODULES = ("page", "hub-line", "results", "dice", "tables", "frames", "main")
_FONT_FACES = {
    "text": 'font-family: "Source Serif 4"; font-weight: 200 900',
    "text-italic": 'font-family: "Source Serif 4"; font-weight: 200 900; font-style: italic',
    "display": 'font-family: "Alegreya SC"; font-weight: 700',
}


def write_scripts(out: Path, runtime: Runtime) -> str:
    files = {path.name: path.read_bytes() for path in SHELL.glob("*.js") if path.name not in _NOT_MODULES}
    files["idiomorph.js"] = f'export * from "../{Path(runtime.morph).name}";\n'.encode()
    return write_folder(out, "shell", files)


def bare_script(file: Path) -> str:
    """Return a script without indents, blank lines, or the comments that have lines of their own."""
    return re.sub(r"^ *(?:/\*(?s:.*?)\*/|//.*)?\n|^ +", "", file.read_text("utf-8"), flags=re.MULTILINE)


def write_wiki_script(out: Path) -> None:
    """Join the modules of `wiki/` into `wiki.js`, whose address never changes.

    It is a classic script, since a module of another site needs a CORS header.
    """
    source = "".join(bare_script(SHELL / "wiki" / f"{name}.js") for name in _WIKI_MODULES)
    source = re.sub(r"^import .*\n|^export ", "", source, flags=re.MULTILINE)
    # A page in another encoding, or a host that names none, would misread anything but ASCII.
    source = re.sub(r"[^\0-\x7f]", lambda sign: f"\\u{ord(sign[0]):04x}", source)
    script = f'(() => {{\n"use strict";\nconst PHRASE = {json.dumps(phrases._PHRASE.pattern)};\n{source}}})();\n'
    (out / "wiki.js").write_text(script, "ascii")


def imported_by(module: str) -> list[str]:
    """Return all that a module of the shell imports, at any depth, so that a page can ask for it all at once."""
    found = [module]
    for name in found:
        if (SHELL / name).exists():
            needs = re.findall(r'^import (?:.* from )?"\./(.+)";', (SHELL / name).read_text("utf-8"), re.MULTILINE)
            found += [each for each in needs if each not in found]
    return found[1:]


def write_styles(out: Path, runtime: Runtime, games: Iterable[str]) -> str:
    """Write one sheet from all of `styles/`, and return its address. The shared files are numbered, to come first."""
    faces = [
        f'@font-face {{ {face}; font-display: fallback; src: url("{Path(runtime.fonts[name]).name}"); }}'
        for name, face in _FONT_FACES.items()
    ]
    sheets = [path.read_text("utf-8") for path in sorted((SHELL / "styles").glob("*.css")) if path.stem != "embed"]
    sheets += [f'[data-hidden-games~="{game}"] [data-game="{game}"] {{ display: none; }}' for game in games]
    return _write_sheet(out, "site.css", faces + sheets)


def write_embed_styles(out: Path) -> str:
    """Write the embeds' sheet, which has neither the fonts nor the tools' styles, and return its address."""
    paths = [*sorted((SHELL / "styles").glob("[0-9]*.css")), SHELL / "styles" / "embed.css"]
    return _write_sheet(out, "embed.css", (path.read_text("utf-8") for path in paths))


def _write_sheet(out: Path, name: str, parts: Iterable[str]) -> str:
    """Write the parts as one sheet with no comments, and return its address."""
    return write_file(out, name, re.sub(r"/\*.*?\*/\s*", "", "\n".join(parts), flags=re.DOTALL).encode())
