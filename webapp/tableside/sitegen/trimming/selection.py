"""Chooses the modules of each stage: all that our code can reach by imports, those inside functions too.

Left to itself that is nearly everything, since libraries import debuggers and servers in functions that nobody here
calls. `LEFT_OUT` cuts those paths. Our own code cannot import what it names: the build stops and says so.
"""

from collections.abc import Iterable, Iterator, Mapping
from fnmatch import translate
from re import compile as pattern
from typing import NamedTuple

from tableside.exchange.decoding import _ENCODINGS
from tableside.sitegen.cache import BuildError
from tableside.sitegen.trimming.imports import Imports

# Each takes its submodules with it, and any module that cannot load without it.
LEFT_OUT = """
    _pydatetime _pyio _pyrepl _py_abc _ssl _threading_local asyncio.windows_* bz2 compression.bz2
    compression.lzma compression.zstd concurrent.futures.interpreter concurrent.interpreters ctypes doctest email
    ftplib getopt http importlib.metadata lzma multiprocessing optparse pdb pickletools plistlib py_compile pydoc ssl
    tarfile tracemalloc urllib.request
    pyodide.console pyodide.http
    ftfy.formatting yaml.cyaml
    bokeh.application.handlers bokeh.client bokeh.command
    bokeh.layouts bokeh.models.annotations bokeh.models.axes bokeh.models.glyphs bokeh.models.plots bokeh.models.tools
    bokeh.plotting
    panel.chat panel.command panel.interact panel.io.convert panel.io.reload panel.io.server
    panel.pane.deckgl panel.pane.holoviews panel.pane.plot panel.pane.plotly panel.pane.vega panel.pane.vtk
    panel.pipeline panel.template panel.ui
""".split()  # noqa: SIM905
# These are in the bundle, but are not what their names promise.
_HOLLOW = ("numpy", "panel.pane.markup.Markdown")
# What Pyodide, `pickle` and `dataclasses` import as Python starts, from C, JavaScript or within a function.
_AT_START = """
    _pyodide._future_helper _pyodide.docstring _pyodide.jsbind pyodide.code pyodide.ffi
    pyodide._package_loader asyncio _compat_pickle _deferred _py_warnings copyreg
""".split()  # noqa: SIM905
# What Python's C parts and `str.decode` may import later, which no import statement shows either.
_ALWAYS = """
    string.templatelib _pylong _sitebuiltins _strptime _sysconfigdata__emscripten_wasm32-emscripten json.decoder numbers
    encodings.ascii encodings.charmap encodings.cp437 encodings.iso8859_1 encodings.latin_1
    encodings.raw_unicode_escape encodings.unicode_escape encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be
    encodings.utf_16_le encodings.utf_32 encodings.utf_32_be encodings.utf_32_le
""".split()  # noqa: SIM905
_FROM_JAVASCRIPT = ("__main__", "js", "pyodide_js", "_pyodide_core")
_ODDS = ("icepool",)
_READERS = ("charset_normalizer", "ftfy", "jsonc", "yaml")
# Those that the user can choose, among which charset_normalizer guesses, and those that ftfy tries.
_CODECS = (*_ENCODINGS, "cp874", *(f"cp{n}" for n in range(1250, 1259)), *(f"iso8859_{n}" for n in (2, 3, 6, 7, 8, 11)))
_QR = ("segno",)
_WIDGETS = ("panel", "param", "bokeh")


class Stages(NamedTuple):
    """The modules of each bundle. `roll` has ours too, and `core` has what no other bundle does."""

    roll: list[str]
    core: list[str]
    odds: list[str]
    readers: list[str]
    widgets: list[str]
    qr: list[str]


class Library:
    """The imports among the standard library and the browser's packages."""

    def __init__(
        self, imports: Mapping[str, Imports], built_in: Iterable[str], left_out: Iterable[str] = LEFT_OUT
    ) -> None:
        """`built_in` names the modules inside the interpreter."""
        self.imports = imports
        self._known = {*imports, *built_in, *_FROM_JAVASCRIPT}
        self._is_left_out = pattern(
            "|".join(translate(each) for name in left_out for each in (name, f"{name}.*"))
        ).match
        self._faults: dict[str, str | None] = {}

    def stages(self, own: Mapping[str, Imports], rolling: Iterable[str] = ()) -> Stages:
        """Choose what our modules, `own`, need. `rolling` names those of them that an embed starts with."""
        wanted = {*_AT_START, *_ALWAYS}
        for module, imports in own.items():
            for name in (name for name in imports.every if name.partition(".")[0] not in own):
                if fault := self._why_not(name):
                    raise BuildError(f"{module} uses {name}, but {fault}.")
                wanted.add(name)
        odds, readers, widgets, qr = (
            {name for name in wanted if name.partition(".")[0] in tops} for tops in (_ODDS, _READERS, _WIDGETS, _QR)
        )
        core = self.reach(wanted - odds - readers - widgets - qr)
        readers.update(f"encodings.{codec}" for codec in _CODECS)
        roll = Library({**self.imports, **own}, self._known).reach([*_AT_START, *rolling], in_functions=False)
        later = (sorted(self.reach(names) - core) for names in (odds, readers, widgets, qr))
        return Stages(sorted(roll), sorted(core - roll), *later)

    def reach(self, names: Iterable[str], *, in_functions: bool = True) -> set[str]:
        """Return every module that can load, and that importing these names may lead to."""
        reached: set[str] = set()
        waiting = list(names)
        while waiting:
            for module in self._modules(waiting.pop()):
                if module not in reached and not self.fault(module):
                    reached.add(module)
                    imports = self.imports[module]
                    waiting += imports.every if in_functions else (*imports.loading, *imports.tried)
        return reached

    def fault(self, module: str) -> str | None:
        """Return the left-out module that keeps this one from loading, which may be itself. None if it can load."""
        if module not in self._faults:
            absent = (name for name in self.imports[module].loading if name.partition(".")[0] not in self._known)
            self._faults[module] = module if self._is_left_out(module) else next(absent, None)
            needed = (each for name in (module, *self.imports[module].loading) for each in self._modules(name))
            self._faults[module] = self._faults[module] or next(filter(None, map(self.fault, needed)), None)
        return self._faults[module]

    def _why_not(self, name: str) -> str | None:
        top = name.partition(".")[0]
        if top not in self._known:
            return f"the browser has no module {top}. Use another, or add its package to sitegen/locks/browser.in"
        if any(f"{each}.".startswith(f"{hollow}.") for each in self._meanings(name) for hollow in _HOLLOW):
            return "the site leaves out NumPy and Panel's Markdown. Use plain lists, and an HTML pane"
        if left_out := next(filter(None, map(self.fault, self._modules(name))), None):
            return (
                f"that needs {left_out}, which the site leaves out to stay small. "
                "Use something else, or take it off LEFT_OUT in sitegen/trimming/selection.py"
            )
        return None

    def _meanings(self, name: str) -> Iterator[str]:
        """Yield a dotted name, and then the name that it becomes as each deferred attribute in it is followed."""
        yield name
        parts = name.split(".")
        for length in range(1, len(parts)):
            module = self.imports.get(".".join(parts[:length]))
            target = module.offered.get(parts[length]) if module else None
            if target and not f"{target}.".startswith(".".join(parts[: length + 1]) + "."):
                yield from self._meanings(".".join([target, *parts[length + 1 :]]))
                return

    def _modules(self, name: str) -> Iterator[str]:
        for meaning in self._meanings(name):
            parts = (meaning.rpartition(".")[0] if self._is_hidden(meaning) else meaning).split(".")
            yield from filter(self.imports.__contains__, (".".join(parts[: at + 1]) for at in range(len(parts))))

    def _is_hidden(self, name: str) -> bool:
        """Whether a module's package has imported something else of that name, as with `panel.io.ipywidget`."""
        package, _, last = name.rpartition(".")
        if name not in self.imports or package not in self.imports:
            return False
        within = (each for each in self.imports[package].loading if each.startswith(f"{package}."))
        return any(each.endswith(f".{last}") and not f"{each}.".startswith(f"{name}.") for each in within)
