"""Finds or fetches the programs and packages that a build needs, at the versions and hashes in `locks/`.

Each registry is reached through an ordinary client (pip, npm, rattler), so the user's mirrors and certificates apply.
`build.py` imports this module before anything is installed, so it uses only the standard library.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path

from tableside.sitegen.cache import BuildError, cached, fingerprint, progress

LOCKS = Path(__file__).with_name("locks")
SCRIPTS = Path(__file__).with_name("scripts")
OLDEST_NODE = (20, 19)

_WINDOWS = sys.platform == "win32"
_VENV_PYTHON = "Scripts/python.exe" if _WINDOWS else "bin/python"
# Bytecode is tied to a minor version, and to its final releases. Debian ships ensurepip apart, and zstd is optional.
_IS_SUITABLE = (
    "import compression.zstd, ensurepip, sys, sysconfig;"
    "sys.exit(sys.implementation.name != 'cpython' or sys.version_info[:2] != (3, 14)"
    " or sys.version_info.releaselevel != 'final' or bool(sysconfig.get_config_var('Py_GIL_DISABLED')))"
)
_ONLINE = "The first build needs the network; check the connection and try again."


def run(
    *command: str | Path, failure: str, advice: str = "", cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> str:
    """Run a tool and return what it printed. If it fails, raise one message: `failure`, its last words, `advice`."""
    # A checkout's build.py would shadow the `build` package, which pyodide-build imports.
    inherited = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PYTHONHOME")}
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env={**inherited, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise BuildError(f"{failure}: {command[0]}: {error.strerror}. {advice}".strip()) from error
    if done.returncode:
        last_words = [f"  {line[:300]}" for line in (done.stderr or done.stdout).splitlines() if line.strip()][-8:]
        last_words = last_words or [f"  It stopped with status {done.returncode}, and said nothing."]
        raise BuildError("\n".join([f"{failure}:", *last_words, advice]).strip())
    return done.stdout


def _answer(*command: str | Path) -> str | None:
    """What a program prints, or None where it is absent or fails."""
    try:
        return run(*command, failure="")
    except BuildError:
        return None


def _installed_pythons() -> Iterator[str | Path]:
    yield sys.executable
    yield from filter(None, map(shutil.which, ("python3.14", "python3", "python")))
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    yield from sorted(pyenv.glob("versions/3.14*/bin/python"), reverse=True)
    for finder in (
        ("uv", "python", "find", "--no-project", "3.14"),
        ("py", "-3.14", "-c", "import sys; print(sys.executable)"),
    ):
        if found := _answer(*finder):
            yield found.strip()


@cache
def python314() -> Path:
    """CPython 3.14, the version inside Pyodide: the user's own if there is one, else conda-forge's."""
    if chosen := os.environ.get("TABLESIDE_PYTHON"):
        if _answer(chosen, "-c", _IS_SUITABLE) is None:
            wanted = "a release of CPython 3.14 with ensurepip and compression.zstd"
            raise BuildError(f"TABLESIDE_PYTHON is {chosen}, which is not {wanted}.")
        return Path(chosen)
    for python in _installed_pythons():
        if _answer(python, "-c", _IS_SUITABLE) is not None:
            return Path(python)
    advice = "Install Python 3.14 and put it on PATH, or name it in TABLESIDE_PYTHON."
    return conda_program("python", "python.exe" if _WINDOWS else "bin/python", advice=advice)


@cache
def node() -> Path:
    """Node.js with npm beside it or on PATH: the user's own if it is recent enough, else conda-forge's."""
    if (found := shutil.which("node")) and shutil.which("npm"):
        version = (_answer(found, "--print", "process.versions.node") or "0.0").split(".")
        if (int(version[0]), int(version[1])) >= OLDEST_NODE:
            return Path(found)
    advice = "Install Node.js {}.{} or later, with npm, and put it on PATH.".format(*OLDEST_NODE)
    return conda_program("nodejs", "node.exe" if _WINDOWS else "bin/node", advice=advice)


def conda_program(name: str, program: str, *, advice: str) -> Path:
    """A program from one of the conda-forge environments in `locks/conda.json`."""
    lock = LOCKS / "conda.json"

    def install(folder: Path) -> None:
        failure = f"Could not fetch {name} from conda-forge"
        try:
            client = conda_client()
        except BuildError as error:
            raise BuildError(f"{failure}. {error}\n{advice}") from error
        progress(f"Fetching {name} from conda-forge")
        command = (client, SCRIPTS / "conda.py", "install", lock, name, folder)
        try:
            run(*command, failure=failure)
        except BuildError:
            # What was downloaded is kept, so a second try after a dropped connection or a crash is cheap.
            shutil.rmtree(folder, ignore_errors=True)
            run(*command, failure=failure, advice=advice)

    return cached(name, fingerprint(lock), install, needs=program) / program


def conda_client() -> Path:
    """A Python with rattler, the library behind pixi, so that nobody has to install conda first."""
    return environment(LOCKS / "conda-client.txt", "the conda-forge client", python=Path(sys.executable))


def environment(lock: Path, title: str, *, python: Path | None = None) -> Path:
    """The interpreter of a virtual environment that holds exactly the packages in `lock`; 3.14 unless told."""

    def install(folder: Path) -> None:
        base = python or python314()
        progress(f"Installing {title}")
        advice = "On Debian and Ubuntu, install the package python3-venv."
        run(base, "-m", "venv", folder, failure=f"Could not make an environment for {title}", advice=advice)
        pip(folder / _VENV_PYTHON, "install", "--no-compile", lock=lock, failure=f"Could not install {title}")

    return cached(lock.stem, fingerprint(lock), install, needs=_VENV_PYTHON) / _VENV_PYTHON


def pip(python: Path, *command: str | Path, lock: Path, failure: str) -> None:
    """Have pip install or download the wheels in `lock`, and nothing else, checking each one's hash."""
    strict = ("--require-hashes", "--no-deps", "--only-binary", ":all:", "--disable-pip-version-check", "--quiet")
    run(python, "-I", "-m", "pip", *command, *strict, "--requirement", lock, failure=failure, advice=_ONLINE)


def compiler() -> Path:
    """A Python 3.14 with pyodide-build."""
    return environment(LOCKS / "compiler.txt", "pyodide-build")


def in_python314(function: Callable[[Path], None], folder: Path, *, failure: str) -> None:
    """Call a function of ours under Python 3.14, whose syntax the Python that runs the build may not know."""
    # Appended, because an installed package lies among others that were made for another Python.
    script = f"import sys; sys.path.append(sys.argv[1]); from pathlib import Path; import {function.__module__} as m;"
    script += f"from {BuildError.__module__} import BuildError\n"
    script += f"try: m.{function.__name__}(Path(sys.argv[2]))\nexcept BuildError as error: sys.exit(str(error))"
    run(compiler(), "-I", "-W", "ignore", "-c", script, Path(__file__).parents[2], folder, failure=failure)


def path_with(*programs: Path) -> str:
    """PATH, with the folders of these programs first."""
    return os.pathsep.join([*(str(program.parent) for program in programs), os.environ.get("PATH", "")])


def npm(*command: str, cwd: Path, failure: str) -> None:
    """Run npm under our Node.js. No package gets to run a script of its own."""
    path = path_with(node())
    quiet = ("--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
    program = shutil.which("npm", path=path) or "npm"
    run(program, *command, *quiet, cwd=cwd, env={"PATH": path}, failure=failure, advice=_ONLINE)


def node_modules(project: Path, title: str) -> Path:
    """The npm packages that `project/package-lock.json` pins, installed in the cache."""
    files = [project / "package.json", project / "package-lock.json"]

    def install(folder: Path) -> None:
        progress(f"Fetching {title} from npm")
        for file in files:
            shutil.copy(file, folder)
        npm("ci", cwd=folder, failure=f"Could not fetch {title}")

    return cached("npm", fingerprint(*files), install, needs="node_modules") / "node_modules"


def runtime_modules() -> Path:
    """The folder that holds the npm packages of Pyodide, Idiomorph and the fonts."""
    return node_modules(LOCKS, "Pyodide, Idiomorph and the fonts")
