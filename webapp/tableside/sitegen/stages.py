"""Sorts the browser's Python and data into bundles, and the bundles into the stages in which they are fetched."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from tableside.sitegen.archives import Files
from tableside.sitegen.bytecode import module_name

# With all that they import as they load, these roll any dice or table. An embed or a wiki starts with no more.
ROLLING = (
    "tableside.ui.app",
    "tableside.ui.actions.dice",
    "tableside.ui.actions.table",
    "tableside.ui.actions.wiki",
    "tableside.dice._worded",
    "tableside.dice.odds",
    "tableside.dice.phrases",
)
_ROLLING_TEMPLATES = ("parts.html", "log.html", "wiki_result.html", "entry/next_die.html")
# Our other modules go in `tools`, unless they are in one of these folders. Python unpacks a bundle only when it first
# imports from it, so this also keeps a tool that is never opened out of memory.
_FOLDERS = {
    "exchange": ("exchange",),
    "play": ("rules/fight", "rules/party", "rules/delve"),
    "games": ("rules/maze", "rules/powers", "rules/calculators/maze", "rules/calculators/powers"),
    "views": ("ui/views", "ui/state"),
}
_DATA = PurePosixPath("tableside/compiled")


def own_bundles(files: Mapping[str, bytes], rolling: set[str]) -> dict[str, Files]:
    """Sort our compiled files into bundles, by the bundle's name. `rolling` has the modules that rolls need.

    Each file of compiled data is a bundle of its own, so that a change to an entry leaves the code's as they were.
    """
    # Imported here, since `bundles.py` is also run by a Python that has only the compiler.
    from jinja2 import ModuleLoader

    templates = {ModuleLoader.get_template_key(name) for name in _ROLLING_TEMPLATES}
    bundles: dict[str, Files] = {}
    for path, data in files.items():
        file = PurePosixPath(path)
        if file.parent == _DATA:
            name = file.stem
        # Our few plain files go with `roll` too, since a bundle that has any is unpacked as soon as it arrives.
        elif module_name(path) in rolling or file.stem in templates or file.suffix != ".pyc":
            name = "roll"
        else:
            homes = (each for each, folders in _FOLDERS.items() if path.removeprefix("tableside/").startswith(folders))
            name = next(homes, "tools")
        bundles.setdefault(name, {})[path] = data
    return bundles


def stage_of(bundle: str) -> str:
    """Return the stage in which the site fetches a bundle: `roll`, `tools`, `widgets`, `readers` or `qr`."""
    if bundle in ("widgets", "readers", "qr"):
        return bundle
    return "roll" if bundle.partition("-")[0] in ("roll", "library", "edition", "campaign") else "tools"
