"""What the build's patch to each of other people's files saves. It runs only when it is named."""

import json
import marshal
import re
import subprocess
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from compression import zstd

from benchmarks import Bench, Figure, Unit
from tableside.sitegen import bundles
from tableside.sitegen.archives import Files, read_zip
from tableside.sitegen.bytecode import compiled, module_name
from tableside.sitegen.cache import BuildError
from tableside.sitegen.toolchain import node
from tableside.sitegen.trimming.edits import edited
from tableside.sitegen.trimming.imports import Imports, read_imports
from tableside.sitegen.trimming.selection import LEFT_OUT, Library

RUNNER = Path(__file__).parents[1] / "tests/sitegen/in_pyodide/run.mjs"
VISIT = Path(__file__).parent / "harness/first_visit.py"


class _Visit(NamedTuple):
    """The least time that each step took over the runs, and the modules that were loaded at the start and the end."""

    times: dict[str, float]
    at_boot: list[str]
    modules: list[str]


def measure(bench: Bench) -> Iterator[Figure]:
    stock = bundles.stock_files()
    patched = edited(stock)
    own, imports = bundles.imports_of(bundles.own_files()), bundles.browser_library().imports
    # Untrimmed, so that a file without its patch finds whatever it then imports or reads.
    whole = read_zip(bundles._prepared() / "bytecode.zip")
    shipped = _shipped(imports, own)
    for path in sorted(path for path in stock if patched[path] != stock[path]):
        try:
            needed = _shipped({**imports, **read_imports({path: stock[path]})}, own)
            usual, unpatched = _visits(bench, whole, whole | compiled({path: stock[path]}))
        except BuildError as error:
            yield Figure(path, 0, Unit.MILLISECONDS, note=f"The site needs it: {error}")
            continue
        added = bundles._modules(whole, (needed | (set(unpatched.modules) - set(usual.modules))) - shipped)
        # Starting Python varies by more than most patches save, so it counts only for a file that it loads.
        steps = {*usual.times, *unpatched.times} - (set() if module_name(path) in usual.at_boot else {"boot"})
        saved = sum(unpatched.times.get(step, 0) - usual.times.get(step, 0) for step in steps)
        size = len(zstd.compress(b"".join(added.values()), 19)) / 1000
        yield Figure(path, saved, Unit.MILLISECONDS, note=f"{size:.0f} kB")


def _shipped(imports: Mapping[str, Imports], own: Mapping[str, Imports]) -> set[str]:
    """Return the modules that the site would ship, with those of `LEFT_OUT` that it could no longer do without."""
    left_out = LEFT_OUT
    while True:
        try:
            return set().union(*Library(imports, bundles._built_in(), left_out).stages(own))
        except BuildError as error:
            needed = re.findall(r"that needs (\S+),", str(error))
            fewer = [name for name in left_out if not any(fnmatch(f"{each}.", f"{name}.*") for each in needed)]
            if fewer == left_out:
                raise BuildError(f"it would import {''.join(needed)}.") from error
            left_out = fewer


def _visits(bench: Bench, *libraries: Files) -> list[_Visit]:
    """Make first visits with each of these libraries laid over the site's, in turn."""
    runtime, folder = bench.site / "runtime", bench.folder()
    data = [each for each in runtime.glob("*.bundle") if each.name.startswith(("library", "search", "phrasebook"))]
    code: Files = {}
    for bundle in set(runtime.glob("*.bundle")).difference(data):
        code |= marshal.loads(zstd.decompress(marshal.loads(bundle.read_bytes())[1]))
    for number, files in enumerate(code | each for each in libraries):
        (folder / str(number)).write_bytes(marshal.dumps((list(files), zstd.compress(marshal.dumps(files), 1))))

    def visit(number: int) -> _Visit:
        done = subprocess.run([node(), RUNNER, runtime, VISIT, folder / str(number), *data], capture_output=True)
        if done.returncode:
            raise BuildError(done.stderr.decode().strip().splitlines()[-1])
        return _Visit(**json.loads(done.stdout.splitlines()[-1]))

    rounds = [[visit(number) for number in range(len(libraries))] for _ in range(bench.runs)]
    return [
        runs[0]._replace(times={step: min(run.times[step] for run in runs) for step in runs[0].times})
        for runs in zip(*rounds, strict=True)
    ]
