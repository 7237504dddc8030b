"""Refreshes the locks from the `.in` files and `package.json` beside them: `python build.py lock`.

A lock holds versions and hashes, and no address, so it works with any mirror.
"""

import hashlib
import json
import tempfile
from pathlib import Path

from tableside.sitegen.cache import progress
from tableside.sitegen.packages import WHEEL_PLATFORMS
from tableside.sitegen.toolchain import LOCKS, SCRIPTS, conda_client, environment, npm, run

# Each environment, and the oldest Python that it must run on.
_ENVIRONMENTS = {"site": "3.14", "dev": "3.14", "compiler": "3.14", "locker": "3.14", "conda-client": "3.11"}


def relock(checkout: Path, *, upgrade: bool) -> None:
    """Rewrite every lock file. Without `upgrade`, a package that is already locked keeps its version where it can."""
    python = environment(LOCKS / "locker.txt", "uv")
    for name, oldest in _ENVIRONMENTS.items():
        progress(f"Locking {name}.txt")
        options = ["--universal", "--generate-hashes", "--no-header", "--no-annotate", "--only-binary", ":all:"]
        options += ["--python-version", oldest, "--output-file", f"{name}.txt", *(["--upgrade"] if upgrade else [])]
        run(python, "-m", "uv", "pip", "compile", *options, f"{name}.in", cwd=LOCKS, failure=f"Could not lock {name}")
    _lock_browser(python, upgrade=upgrade)
    for project in (LOCKS, checkout):
        _lock_npm(project, upgrade=upgrade)
    if upgrade:
        progress("Locking conda.json")
        failure = "Could not lock the programs from conda-forge"
        print(run(conda_client(), SCRIPTS / "conda.py", "lock", LOCKS / "conda.json", failure=failure), end="")


def _lock_browser(python: Path, *, upgrade: bool) -> None:
    """Lock the browser's packages, each to the hash of the one wheel that the site uses."""
    progress("Locking browser.txt")
    lock = LOCKS / "browser.txt"
    with tempfile.TemporaryDirectory(prefix="tableside-") as name:
        folder = Path(name)
        pins = [] if upgrade else [line.split()[0] for line in lock.read_text("utf-8").splitlines()]
        (folder / "pins.txt").write_text("\n".join(pins), "utf-8")
        options = ("--no-deps", "--only-binary", ":all:", *WHEEL_PLATFORMS, "--constraint", "pins.txt")
        command = ("-m", "pip", "download", *options, "--requirement", LOCKS / "browser.in")
        run(python, *command, cwd=folder, failure="Could not lock browser", advice="To change a pin, add --upgrade.")
        lines = []
        for wheel in folder.glob("*.whl"):
            package, version = wheel.name.split("-")[:2]
            sha256 = hashlib.sha256(wheel.read_bytes()).hexdigest()
            lines.append(f"{package.lower().replace('_', '-')}=={version} --hash=sha256:{sha256}\n")
    lock.write_text("".join(sorted(lines)), "utf-8")


def _lock_npm(project: Path, *, upgrade: bool) -> None:
    progress(f"Locking {project.name}/package-lock.json")
    npm("update" if upgrade else "install", "--package-lock-only", cwd=project, failure="Could not lock npm packages")
    path = project / "package-lock.json"
    lock = json.loads(path.read_bytes())
    for package in lock["packages"].values():
        package.pop("resolved", None)
    path.write_text(json.dumps(lock, indent=2) + "\n", "utf-8")
