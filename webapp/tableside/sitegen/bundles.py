"""Packs the Python that the browser runs into bundles, which `trimming/browser/sitecustomize.py` reads.

A bundle is a marshalled pair: the paths of its files in site-packages, and a marshalled dictionary of those files,
compressed with Zstandard. That is a quarter smaller than gzip, and Pyodide has the decoder built in.
"""

import importlib
import json
import marshal
import re
import tempfile
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tableside.sitegen.archives import Files, read_zip, write_zip, zipped
from tableside.sitegen.bytecode import compiled, module_name, without_type_hints
from tableside.sitegen.cache import cached, fingerprint, progress
from tableside.sitegen.packages import installed
from tableside.sitegen.stages import ROLLING, own_bundles, stage_of
from tableside.sitegen.toolchain import in_python314, runtime_modules
from tableside.sitegen.trimming import edits
from tableside.sitegen.trimming.imports import Imports, read_imports
from tableside.sitegen.trimming.selection import Library, Stages

PACKAGE = Path(__file__).parents[1]
_NOT_FOR_BROWSER = {"sitegen", "commands", "cli.py", "__main__.py", "shell", "packs", "docs", "py.typed"}
# What Python imports before `sitecustomize` has taken over.
_BOOT = ("encodings", "encodings.aliases", "encodings.utf_8", "sitecustomize")
# The files that Panel and its dependencies read as they load.
_DATA = re.compile(
    r"""bokeh/_sri/3\.10\..* | panel/(package\.json|layout/flexbox\.html|_templates/page\.css|theme/css/.*)
    | pyviz_comms/(notebook\.js|labextension/package\.json)""",
    re.VERBOSE,
)
# The bundles' names, in the order of the fields of `Stages`.
_NAMES = ("roll-python", "python", "odds", "readers", "widgets", "qr")
# Lists the modules that an embed starts without, each with the bundle that has it.
_AWAITED = "awaited.marshal"
_MARSHAL_VERSION = 2  # the last whose bytes depend on the value alone


def own_files() -> Files:
    """The part of this package that runs in the browser, as source."""
    return {
        f"tableside/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes()
        for top in PACKAGE.iterdir()
        if top.name not in _NOT_FOR_BROWSER
        for path in (top, *top.rglob("*"))
        if path.is_file() and path.suffix != ".html"  # templates go in compiled
        if not any(part.startswith((".", "__pycache__")) for part in path.relative_to(PACKAGE).parts)
    }


def all_bundles(sources: Mapping[str, bytes]) -> tuple[dict[str, bytes], Stages]:
    """Return every bundle by its name, and the modules that were chosen. `sources` are our files, and the build's."""
    with ThreadPoolExecutor() as pool:
        bytecode = pool.submit(lambda: compiled({path: without_type_hints(path, sources[path]) for path in sources}))
        stages = browser_library().stages(imports_of(sources), ROLLING)
    own = own_bundles(bytecode.result(), set(stages.roll))
    theirs = _library_bundles(stages)
    awaited = {
        path: name
        for name, paths in (own | {name: marshal.loads(data)[0] for name, data in theirs.items()}).items()
        for path in paths
        if stage_of(name) == "tools" and path.endswith(".pyc")
    }
    own["roll"][_AWAITED] = marshal.dumps(dict(sorted(awaited.items())), _MARSHAL_VERSION)
    return theirs | _packed(own), stages


def browser_library() -> Library:
    return Library(_load_imports(_prepared()), _built_in())


def boot_zip() -> bytes:
    """Return what takes the standard library's place: the few modules that Python needs before it can read a bundle."""
    return zipped(_modules(read_zip(_prepared() / "bytecode.zip"), _BOOT), compress=False)


def _library_bundles(stages: Stages) -> dict[str, bytes]:
    """Return the bundles of the standard library and the packages, by name. They are cached between builds."""
    source = _prepared()
    chosen = {
        name: [each for each in modules if not each.startswith("tableside")]
        for name, modules in zip(_NAMES, stages, strict=True)
    }

    def pack(folder: Path) -> None:
        progress("Bundling the modules that the site imports")
        files = read_zip(source / "bytecode.zip")
        bundles = {name: _modules(files, set(each).difference(_BOOT, _built_in())) for name, each in chosen.items()}
        bundles["widgets"] |= {path: data for path, data in files.items() if _DATA.fullmatch(path)}
        for name, bundle in _packed(bundles).items():
            (folder / name).write_bytes(bundle)

    folder = cached("bundles", fingerprint(source.name, json.dumps(chosen), Path(__file__)), pack)
    return {name: (folder / name).read_bytes() for name in chosen}


def _modules(files: Mapping[str, bytes], modules: Collection[str]) -> Files:
    return {path: data for path, data in files.items() if module_name(path) in modules}


def imports_of(sources: Mapping[str, bytes]) -> dict[str, Imports]:
    with tempfile.TemporaryDirectory(prefix="tableside-") as name:
        write_zip(Path(name, "sources.zip"), {path: data for path, data in sources.items() if path.endswith(".py")})
        in_python314(_save_imports, Path(name), failure="Could not read the code")
        return _load_imports(Path(name))


def _built_in() -> list[str]:
    return (installed() / "built-in.txt").read_text("utf-8").split()


def stock_files() -> Files:
    """Return the standard library and the browser's packages as source, before our edits."""
    return read_zip(runtime_modules() / "pyodide" / "python_stdlib.zip") | read_zip(installed() / "site-packages.zip")


def _prepared() -> Path:
    """Return a folder with the patched standard library and packages, as `bytecode.zip` and `imports.json`."""
    source = installed()

    def prepare(folder: Path) -> None:
        progress("Compiling the packages and the standard library with pyodide-build")
        write_zip(folder / "sources.zip", stock_files())
        in_python314(_edit, folder, failure="Could not prepare the packages for the browser")
        write_zip(folder / "bytecode.zip", compiled(read_zip(folder / "sources.zip")))
        (folder / "sources.zip").unlink()

    trimming = [path for path in sorted(edits.BROWSER.parent.rglob("*.py")) if path.name != "selection.py"]
    return cached("library", fingerprint(source.name, Path(__file__).with_name("bytecode.py"), *trimming), prepare)


def _edit(folder: Path) -> None:
    files = edits.edited(read_zip(folder / "sources.zip"))
    write_zip(folder / "sources.zip", {path: without_type_hints(path, source) for path, source in files.items()})
    _save_imports(folder)


def _save_imports(folder: Path) -> None:
    (folder / "imports.json").write_text(json.dumps(read_imports(read_zip(folder / "sources.zip"))), "utf-8")


def _load_imports(folder: Path) -> dict[str, Imports]:
    return {module: Imports(*fields) for module, fields in json.loads((folder / "imports.json").read_bytes()).items()}


def _packed(bundles: Mapping[str, Files]) -> dict[str, bytes]:
    """Return each bundle in the form that the browser fetches."""
    with tempfile.TemporaryDirectory(prefix="tableside-") as folder:
        for name, files in bundles.items():
            Path(folder, name).write_bytes(marshal.dumps(dict(sorted(files.items())), _MARSHAL_VERSION))
        in_python314(_compress, Path(folder), failure="Could not compress the bundles")
        return {
            name: marshal.dumps((sorted(files), Path(folder, name).read_bytes()), _MARSHAL_VERSION)
            for name, files in bundles.items()
        }


def _compress(folder: Path) -> None:
    zstd = importlib.import_module("compression.zstd")  # new in Python 3.14
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda file: file.write_bytes(zstd.compress(file.read_bytes(), 19)), folder.iterdir()))
