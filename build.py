"""Set up, build, test and check Tableside. Needs only Python 3.11 or later; the rest is found or fetched.

  python build.py serve [--port N] [--host]   build site/ and serve it
  python build.py build [--out DIR]           build the site
  python build.py test [pytest's options]     run the tests, the browser's included
  python build.py check                       ruff, mypy, import-linter, ESLint and DjHTML
  python build.py format                      format the Python, and indent the templates
  python build.py bench [--runs N] [NAME...]  measure the site beside a stock Panel site
  python build.py browsers [webkit|firefox]   run the main journey in WebKitGTK and Firefox
  python build.py lock [--upgrade]            refresh the lock files

Downloads are kept in your cache folder, or in TABLESIDE_CACHE.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Tableside needs Python 3.11 or later.")

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT / "webapp"))

from tableside.errors import TablesideError  # noqa: E402
from tableside.sitegen import testing, toolchain  # noqa: E402
from tableside.sitegen.relock import relock  # noqa: E402

TEMPLATES = Path("webapp", "tableside", "render", "templates")
INDENTER = toolchain.SCRIPTS / "indent_templates.py"


def call(*command: str | Path, cwd: Path | None = ROOT, **settings: str) -> int:
    """Run a command on the checkout's code, and leave it to answer Ctrl+C or a request to stop."""
    with subprocess.Popen(command, cwd=cwd, env={**os.environ, "PYTHONPATH": sys.path[0], **settings}) as child:
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        try:
            return child.wait()
        except KeyboardInterrupt:
            child.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            child.wait()
            raise


def tableside(command: str, arguments: list[str]) -> int:
    python = toolchain.environment(toolchain.LOCKS / "site.txt", "Tableside's dependencies")
    return call(python, "-P", "-m", "tableside", command, "--out", ROOT / "site", *arguments, cwd=None)


def serve(arguments: list[str]) -> int:
    return tableside("serve", arguments)


def build(arguments: list[str]) -> int:
    return tableside("build", arguments)


def test(arguments: list[str]) -> int:
    python, chromium = testing.developer_python(), testing.chromium(prefer_shell=True)
    testing.axe_script()
    path = toolchain.path_with(python, toolchain.node(), testing.pandoc())
    # The tests install the wheel with the Python that started this script, which is often the oldest supported.
    settings = {"PATH": path, "TABLESIDE_CHROMIUM": str(chromium), "TABLESIDE_TEST_PYTHON": sys.executable}
    # Later options win, so -n 0 runs the tests in one process.
    cores = ("--numprocesses", "auto", "--maxprocesses", "4", "--dist", "worksteal")
    return call(python, "-m", "pytest", *cores, *arguments, cwd=ROOT, **settings)


def check(arguments: list[str]) -> int:
    if arguments:
        raise TablesideError("check takes no options.")
    tools, modules = testing.developer_python().parent, testing.developer_modules()
    checks: dict[str, tuple[str | Path, ...]] = {
        "ruff check": (tools / "ruff", "check"),
        "ruff format": (tools / "ruff", "format", "--check"),
        "mypy": (tools / "mypy",),
        "import-linter": (tools / "lint-imports", "--no-logo"),
        "ESLint": (toolchain.node(), modules / "eslint" / "bin" / "eslint.js", "--max-warnings", "0"),
        "DjHTML": (testing.developer_python(), INDENTER, "--check", TEMPLATES),
    }
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if call(*command, cwd=ROOT, NODE_PATH=str(modules)):
            failed.append(name)
    print(f"Failed: {', '.join(failed)}." if failed else "All checks passed.")
    return 1 if failed else 0


def format(arguments: list[str]) -> int:
    if arguments:
        raise TablesideError("format takes no options.")
    python = testing.developer_python()
    return call(python.parent / "ruff", "format") or call(python, INDENTER, TEMPLATES)


def bench(arguments: list[str]) -> int:
    return call(testing.developer_python(), "-m", "benchmarks", *arguments)


def browsers(arguments: list[str]) -> int:
    return call(testing.developer_python(), "-P", ROOT / "tests" / "browser" / "other_browsers.py", *arguments)


def lock(arguments: list[str]) -> int:
    if arguments not in ([], ["--upgrade"]):
        raise TablesideError("lock takes one option, --upgrade.")
    relock(ROOT, upgrade=bool(arguments))
    return 0


COMMANDS = {command.__name__: command for command in (serve, build, test, check, format, bench, browsers, lock)}


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or arguments[0] not in COMMANDS:
        print(f"There is no command {arguments[0]!r}.\n\n{__doc__}" if arguments else __doc__, file=sys.stderr)
        return 2
    try:
        return COMMANDS[arguments[0]](arguments[1:])
    except TablesideError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
