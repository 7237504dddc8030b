"""Writes the whole site into an empty folder."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from jinja2 import ModuleLoader
from markupsafe import Markup

from tableside.campaign import backup
from tableside.campaign.store import Store
from tableside.content import _compiled, _edition, search
from tableside.content.library import Library
from tableside.render.addresses import address
from tableside.render.engine import environment, render
from tableside.render.looks import hidden_words
from tableside.rules._questions import phrasebook
from tableside.sitegen import assets
from tableside.sitegen.cache import fingerprint
from tableside.sitegen.edition.group import Group, Options, read_group
from tableside.sitegen.hashed import write_at, write_file, write_folder
from tableside.sitegen.manual import copy_pictures
from tableside.sitegen.pages import Page, lost_pages, pages, write_pages
from tableside.sitegen.runtime import Runtime, build_runtime
from tableside.sitegen.server import TYPES

_LOST_SCRIPT = Path(__file__).with_name("scripts") / "lost.js"


def build_site(out: Path, source: Path | None = None, options: Options | None = None) -> Group:
    """Write the site into `out`. With `source`, a group's backup or folder, it is that group's edition."""
    group = read_group(source, options or Options())
    for place, file in group.content.pictures.items():
        write_at(out / place, file.read_bytes())
    with _edition.as_edition(group.edition):
        _write_site(out, group.library())
    return group


def _write_site(out: Path, library: Library) -> None:
    runtime = build_runtime(out, _generated(library))
    all_pages = pages(library, runtime.notices)
    config = _write_assets(out, runtime, library, all_pages)
    app = _write_app(out)
    files = _files(out)
    config["version"] = fingerprint(*files, *_frames(config, runtime, app).values())
    frames = _frames(config, runtime, app)
    write_pages(out, all_pages, frames)
    copy_pictures(out)
    lost = lost_pages(frames)
    script = Markup(assets.bare_script(_LOST_SCRIPT))
    not_found = render("404.html", lost={"probe": config["titles"], "pages": lost}, script=script)
    (out / "404.html").write_text(not_found.strip(), "utf-8")
    site = {"version": config["version"], "pages": config["pages"], "files": files, "frames": frames, "lost": lost}
    (out / "sw.js").write_bytes(b"const SITE = %b;\n\n%b" % (_json(site), (assets.SHELL / "sw.js").read_bytes()))
    assets.write_wiki_script(out)
    # Without this, GitHub Pages leaves out every file whose name starts with an underscore.
    (out / ".nojekyll").touch()


def _generated(library: Library) -> dict[str, bytes]:
    """Return the compiled packs, index and templates, by path, so that the browser need not work them out."""
    data = {
        **library._in_parts(),
        **search._in_parts(search.build_index(library, library.packs)),
        _edition.COMPILED: _edition.edition().dumps(),
        backup.COMPILED: " ".join(backup.module_names()).encode(),
        phrasebook.COMPILED: phrasebook.phrasebook().dumps(),
    }
    files = {f"tableside/{path}": content for path, content in data.items()}
    templates = environment()
    assert templates.loader is not None
    for name in templates.list_templates(filter_func=lambda name: not name.startswith(("pages/", "404.", "lost."))):
        code = templates.compile(templates.loader.get_source(templates, name)[0], name, raw=True, defer_init=True)
        files[f"tableside/render/compiled/{ModuleLoader.get_module_filename(name)}"] = code.encode()
    return files


def _write_assets(out: Path, runtime: Runtime, library: Library, all_pages: Mapping[str, Page]) -> dict[str, object]:
    """Write the scripts, styles, titles and pages' data, and return their addresses for shell/config.js."""
    titles = [(address(entry.id), entry.title, library.pack_of(entry.id).name, *entry.aliases) for entry in library]
    return {
        "runtime": {name: value for name, value in asdict(runtime).items() if name not in ("notices", "fonts")},
        "shell": assets.write_scripts(out, runtime),
        "styles": assets.write_styles(out, runtime, library.packs),
        "embed_styles": assets.write_embed_styles(out),
        "titles": write_file(out, "titles.json", _json(titles)),
        "pages": [write_file(out, "pages.json", _json(run)) for run in _in_runs(all_pages)],
        "hidden": hidden_words(Store()),
    }


def _in_runs(all_pages: Mapping[str, Page]) -> list[dict[str, Page]]:
    """Return the pages in runs, one for each file.

    An update fetches every file that holds a changed page, and an entry shows on lists and tools as well as on its own
    page. Those are much larger than an entry's, so fewer of them share a file.
    """
    entries = {path: page for path, page in all_pages.items() if path.startswith("ref/")}
    others = {path: page for path, page in all_pages.items() if path not in entries}
    return [*_compiled.runs(entries.items(), 50), *_compiled.runs(others.items(), 6)]


def _write_app(out: Path) -> str:
    """Write the installed app's icons and its manifest, with the group's name, and return their folder."""
    files = {path.name: path.read_bytes() for path in (assets.SHELL / "app").iterdir()}
    names = dict.fromkeys(("name", "short_name"), _edition.edition().site_name)
    files["manifest.webmanifest"] = _json(json.loads(files["manifest.webmanifest"]) | names)
    return write_folder(out, "app", files)


def _frames(config: Mapping[str, object], runtime: Runtime, app: str) -> dict[str, str]:
    early, framed = (Markup(assets.bare_script(assets.SHELL / name)) for name in ("early.js", "framed.js"))
    modules = [runtime.morph, *(f"{config['shell']}{name}" for name in assets.imported_by("main.js"))]
    context = {"config": config, "app": app, "modules": modules, "fonts": runtime.fonts}
    context |= {"early": early, "framed": framed}
    return {frame: str(render(f"{frame}.html", **context)).strip() for frame in ("page", "embed")}


def _files(out: Path) -> dict[str, dict[str, object]]:
    """Return the hash, size and type of each file that the service worker keeps, by its address."""
    return {
        path.relative_to(out).as_posix(): {
            "hash": hashlib.sha256(path.read_bytes()).hexdigest(),
            "size": path.stat().st_size,
            "type": TYPES.get(path.suffix, "application/octet-stream"),
        }
        for path in sorted((out / "runtime").rglob("*"))
        if path.is_file()
    }


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
