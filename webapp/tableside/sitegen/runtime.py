"""What the site takes from others, and our own Python: Pyodide, the bundles of each stage, scripts and fonts."""

import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tableside.sitegen.bundles import all_bundles, boot_zip, own_files
from tableside.sitegen.hashed import write_file, write_folder
from tableside.sitegen.interpreter import pyodide_files, without_source_map
from tableside.sitegen.notices import notices
from tableside.sitegen.packages import wheel
from tableside.sitegen.stages import stage_of
from tableside.sitegen.toolchain import runtime_modules

_FONTS = {
    "text": "@fontsource-variable/source-serif-4/files/source-serif-4-latin-wght-normal.woff2",
    "text-italic": "@fontsource-variable/source-serif-4/files/source-serif-4-latin-wght-italic.woff2",
    "display": "@fontsource/alegreya-sc/files/alegreya-sc-latin-700-normal.woff2",
}
_SCRIPTS = (
    ("bokeh", "bokeh/server/static/js/bokeh.min.js"),
    ("bokeh", "bokeh/server/static/js/bokeh-widgets.min.js"),
    ("panel", "panel/dist/panel.min.js"),
)


@dataclass(frozen=True)
class Runtime:
    """Addresses relative to the site's root."""

    pyodide: str
    """The folder of `pyodide.mjs`, for `indexURL`; it ends in a slash."""
    stdlib: str
    """The few modules that Python needs before it can read a bundle, for `stdLibURL`."""
    stages: Mapping[str, list[str]]
    """The bundles of each stage. A file's name starts with its bundle's, up to any hyphen."""
    scripts: tuple[str, ...]
    """Bokeh's and Panel's scripts, in the order that they must load."""
    morph: str
    """Idiomorph, as an ES module that exports `Idiomorph`."""
    fonts: Mapping[str, str]
    notices: Mapping[str, str]
    """The licence text of each bundled package, by name."""


def build_runtime(out: Path, generated: Mapping[str, bytes]) -> Runtime:
    """Write `out/runtime/`. `generated` holds files made by the build, by their path in site-packages."""
    bundles, modules = all_bundles(own_files() | dict(generated))
    stages: dict[str, list[str]] = {}
    for name, bundle in sorted(bundles.items()):
        stages.setdefault(stage_of(name), []).append(write_file(out, f"{name.partition('-')[0]}.bundle", bundle))
    return Runtime(
        pyodide=write_folder(out, "pyodide", pyodide_files()),
        stdlib=write_file(out, "boot.zip", boot_zip()),
        stages=stages,
        scripts=tuple(write_file(out, Path(path).name, _script(name, path)) for name, path in _SCRIPTS),
        morph=write_file(out, "idiomorph.js", _idiomorph()),
        fonts={
            name: write_file(out, f"{name}.woff2", (runtime_modules() / path).read_bytes())
            for name, path in _FONTS.items()
        },
        notices=notices({module.partition(".")[0] for each in modules for module in each}),
    )


def _idiomorph() -> bytes:
    # Its makers minify only the classic script.
    return (runtime_modules() / "idiomorph" / "dist" / "idiomorph.min.js").read_bytes() + b"\nexport {Idiomorph};\n"


def _script(package: str, path: str) -> bytes:
    with zipfile.ZipFile(wheel(package)) as archive:
        return without_source_map(archive.read(path))
