"""Python source to the bytecode that the browser runs, by way of pyodide-build."""

import ast
import re
import sys
import tempfile
from collections.abc import Iterator, Mapping
from itertools import accumulate
from pathlib import Path

from tableside.sitegen.archives import Files, read_zip, write_zip
from tableside.sitegen.toolchain import compiler, run

_NEVER_READ_HINTS = ("bokeh/", "icepool/", "jinja2/", "panel/", "param/", "tableside/")
# The fields of a calculator, and of what the monster designer offers, are read from a function's hints.
_FORMS_FROM_HINTS = ("tableside/rules/calculators/", "tableside/rules/powers/offers/")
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
    """Return a file with no type hints on its functions, if nothing reads them. Every line keeps its number.

    Python 3.14 compiles each function's hints into a second function, which costs memory and bytes to fetch.
    """
    if not (path.startswith(_NEVER_READ_HINTS) and path.endswith(".py")) or path.startswith(_FORMS_FROM_HINTS):
        return source
    stripped = bytearray(source)
    for start, end in sorted(_hint_spans(path, source), reverse=True):
        stripped[start:end] = b" \\\n" * source.count(b"\n", start, end)
    return bytes(stripped)


def _hint_spans(path: str, source: bytes) -> Iterator[tuple[int, int]]:
    """Yield the bytes that each function's hints take up, with their colon or arrow."""
    line_starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]

    def span(node: ast.arg | ast.expr) -> tuple[int, int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        return line_starts[node.lineno] + node.col_offset, line_starts[node.end_lineno] + node.end_col_offset

    for node in ast.walk(ast.parse(source, path)):
        if isinstance(node, ast.arg) and node.annotation:
            start, end = span(node)
            yield source.index(b":", start), end
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.returns:
            start, end = span(node.returns)
            yield source.rindex(b"->", 0, start), source.index(b":", end)


def module_name(path: str) -> str | None:
    """The module that a file in site-packages provides, or None for data."""
    found = re.fullmatch(r"([^.]+?)(/__init__)?\.(py|pyc|cpython-[^/]*\.so)", path)
    return found[1].replace("/", ".") if found else None
