"""What the build's patch to each of other people's files saves. It runs only when it is named."""

import marshal
import re
import subprocess
import time
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from pathlib import Path

from compression import zstd

from benchmarks import Bench, Figure, Unit
from tableside.sitegen import bundles
from tableside.sitegen.archives import Files, read_zip
from tableside.sitegen.bytecode import compiled
from tableside.sitegen.cache import BuildError
from tableside.sitegen.toolchain import node
from tableside.sitegen.trimming.edits import edited
from tableside.sitegen.trimming.imports import Imports, read_imports
from tableside.sitegen.trimming.selection import LEFT_OUT, Library

RUNNER = Path(__file__).parents[1] / "tests/sitegen/in_pyodide/run.mjs"
VISIT = Path(__file__).parent / "harness/first_visit.py"
ENOUGH_KB = 100


def measure(bench: Bench) -> Iterator[Figure]:
    stock = bundles.stock_files()
    patched = edited(stock)
    own, imports = bundles.imports_of(bundles.own_files()), bundles.browser_library().imports
    bytecode = read_zip(bundles._prepared() / "bytecode.zip")
    usual = _modules(imports, own)
    for path in sorted(path for path in stock if patched[path] != stock[path]):
        try:
            modules = _modules({**imports, **read_imports({path: stock[path]})}, own)
        except BuildError as error:
            yield Figure(path, 0, Unit.KILOBYTES, note=f"The site cannot be built without it: {error}")
            continue
        added = bundles._modules(bytecode, modules - usual)
        size = len(zstd.compress(b"".join(added.values()), 19)) / 1000
        note = "" if size >= ENOUGH_KB else _time_saved(bench, added | compiled({path: stock[path]}))
        yield Figure(path, size, Unit.KILOBYTES, note=note)


def _modules(imports: Mapping[str, Imports], own: Mapping[str, Imports]) -> set[str]:
    """Return the modules that the site would ship, with those of `LEFT_OUT` that it could no longer do without."""
    left_out = LEFT_OUT
    while True:
        try:
            return set().union(*Library(imports, bundles._built_in(), left_out).stages(own))
        except BuildError as error:
            needed = re.findall(r"that needs (\S+),", str(error))
            fewer = [name for name in left_out if not any(fnmatch(f"{each}.", f"{name}.*") for each in needed)]
            if fewer == left_out:
                raise BuildError(f"it would need {''.join(needed)}.") from error
            left_out = fewer


def _time_saved(bench: Bench, files: Files) -> str:
    """Time a first visit with and without these files laid over the site's, in turn, and compare the quickest."""
    site: Files = {}
    for bundle in (bench.site / "runtime").glob("*.bundle"):
        site |= marshal.loads(zstd.decompress(marshal.loads(bundle.read_bytes())[1]))
    one, other = bench.folder() / "usual", bench.folder() / "unpatched"
    for bundle, held in (one, site), (other, site | files):
        bundle.write_bytes(marshal.dumps((list(held), zstd.compress(marshal.dumps(held)))))

    def visit(bundle: Path) -> float:
        start = time.perf_counter()
        subprocess.run([node(), RUNNER, bench.site / "runtime", VISIT, bundle], check=True, capture_output=True)
        return (time.perf_counter() - start) * 1000

    try:
        usual, unpatched = map(min, zip(*((visit(one), visit(other)) for _ in range(bench.runs)), strict=True))
    except subprocess.CalledProcessError as error:
        return f"A visit fails without it: {error.stderr.decode().strip().splitlines()[-1][:100]}"
    return f"{unpatched - usual:.0f} ms"
