"""Finds or fetches the programs that the tests and the benchmark drive: Chromium, pandoc and axe-core."""

import os
import shutil
import sys
from functools import cache
from pathlib import Path

from tableside.sitegen.cache import BuildError, cache_folder, locked, progress
from tableside.sitegen.toolchain import LOCKS, conda_program, environment, node_modules, run

CHECKOUT = Path(__file__).parents[3]
_CHROMIUMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_WHERE_PLAYWRIGHT_KEEPS_IT = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def developer_python() -> Path:
    """A Python 3.14 with Panel, the test tools and the linters."""
    return environment(LOCKS / "dev.txt", "Panel, the test tools and the linters")


@cache
def chromium(*, prefer_shell: bool = False) -> Path:
    """Find a Chromium: `TABLESIDE_CHROMIUM`, an installed one, Debian's (as root) or Playwright's, in that order.

    With `prefer_shell`, Debian's headless shell comes first. It is the same engine, and opens a page with less work.
    """
    names = ("chromium-headless-shell", *_CHROMIUMS) if prefer_shell else _CHROMIUMS
    if chosen := os.environ.get("TABLESIDE_CHROMIUM"):
        if not (found := shutil.which(chosen)):
            raise BuildError(f"TABLESIDE_CHROMIUM is {chosen}, which is not a program.")
        return Path(found)
    if found := next(filter(None, map(shutil.which, names)), None):
        return Path(found)
    if apt_install(names[0]) and (found := shutil.which(names[0])):
        return Path(found)
    python = developer_python()
    own = Path(run(python, "-c", _WHERE_PLAYWRIGHT_KEEPS_IT, failure="Playwright did not start").strip())
    if not own.exists():
        progress("Fetching Chromium with Playwright")
        advice = "Install Chromium or Chrome and put it on PATH, or name it in TABLESIDE_CHROMIUM."
        command = ("-m", "playwright", "install", "--no-shell", "chromium")
        run(python, *command, failure="Could not fetch Chromium", advice=advice)
    return own


def apt_install(*packages: str) -> bool:
    """Install Debian packages when we are root, as in a container. Says whether they are there now."""
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    progress(f"Installing {', '.join(packages)} with apt-get")
    try:
        with locked(cache_folder() / "apt.lock"):
            for command in (("update",), ("install", "--yes", "--no-install-recommends", *packages)):
                run("apt-get", "-qq", *command, env={"DEBIAN_FRONTEND": "noninteractive"}, failure="apt-get failed")
    except BuildError as error:
        print(error, file=sys.stderr)
        return False
    return True


@cache
def pandoc() -> Path:
    """pandoc, which reads back the wiki markup that Tableside writes."""
    if found := shutil.which("pandoc"):
        return Path(found)
    program = "Library/bin/pandoc.exe" if sys.platform == "win32" else "bin/pandoc"
    return conda_program("pandoc", program, advice="Install pandoc and put it on PATH.")


def developer_modules() -> Path:
    """The npm packages of the checkout's `package.json`."""
    return node_modules(CHECKOUT, "ESLint and axe-core")


def axe_script() -> Path:
    """The accessibility checker, for `page.add_script_tag(path=...)`."""
    return developer_modules() / "axe-core" / "axe.min.js"
