"""Python source to the bytecode that the browser runs, by way of pyodide-build."""

import ast
import re
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from tableside.sitegen.archives import Files, read_zip, write_zip
from tableside.sitegen.toolchain import compiler, run

_NEVER_READ_HINTS = ("bokeh/", "icepool/", "jinja2/", "panel/", "param/")
_SETTINGS = {
    "PYTHONOPTIMIZE": "2",  # no docstrings and no asserts
    "PYTHONNODEBUGRANGES": "1",  # tracebacks give lines, but no columns
    "SOURCE_DATE_EPOCH": "946684800",  # with any fixed date, a .pyc records a hash in place of the time
    "PYTHONHASHSEED": "0",
    "PYTHONWARNINGS": "ignore",
}


def compiled(files: Mapping[str, bytes]) -> Files:
    """The same files, with each `.py` replaced by a `.pyc`."""
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    others = {name: data for name, data in files.items() if name not in sources}
    if not sources:
        return others
    with tempfile.TemporaryDirectory(prefix="tableside-") as folder:
        archive = write_zip(Path(folder) / "sources.zip", sources)
        pyodide = compiler().with_name("pyodide.exe" if sys.platform == "win32" else "pyodide")
        command = ("py-compile", "--silent", "--compression-level", "0", archive)
        run(pyodide, *command, cwd=Path(folder), env=_SETTINGS, failure="pyodide-build could not compile the code")
        return others | read_zip(archive)


def without_type_hints(path: str, source: bytes) -> bytes:
    """Return a file with no type hints on its functions, if it is in a package that never reads them.

    Python 3.14 compiles each function's hints into a second function, which costs memory and bytes to fetch.
    """
    if not (path.startswith(_NEVER_READ_HINTS) and path.endswith(".py")):
        return source
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(tree).encode()


def module_name(path: str) -> str | None:
    """The module that a file in site-packages provides, or None for data."""
    found = re.fullmatch(r"([^.]+?)(/__init__)?\.(py|pyc|cpython-[^/]*\.so)", path)
    return found[1].replace("/", ".") if found else None
