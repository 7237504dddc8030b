"""The package, installed outside the checkout by the Python that ran `build.py`: often the oldest supported."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import urllib.request
from pathlib import Path

import pytest

from tableside.sitegen.bundles import browser_library
from tableside.sitegen.toolchain import LOCKS, node, run

CHECKOUT = Path(__file__).parents[2]
BIN = "Scripts" if sys.platform == "win32" else "bin"
# The cache is warm by now, so a build that went to a registry would be at fault. These make it fail.
NO_REGISTRIES = {"PIP_NO_INDEX": "1", "npm_config_offline": "true"}
SEARCH_IN_PYODIDE = """
import json
from tableside.ui.app import App
print(App().answer(json.dumps({"act": "search.find", "args": {"query": "tavern names"}}), {}, {})[0])
"""


@pytest.fixture
def repository(tmp_path):
    """The working tree as a repository of its own, so that changes not yet committed are tested too."""
    folder = tmp_path / "repository"
    for name in ("webapp", "tables", "docs"):
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "."), (*author, "commit", "--message", "Test")):
        run("git", *command, cwd=folder, failure="git failed")
    return folder


def from_wheel(repository):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, cwd=repository.parent, failure="No wheel")
    return next(repository.parent.glob("tableside-*.whl"))


def from_git(repository):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_roll_build_and_serve(source, repository, tmp_path):
    browser_library()
    python = os.environ.get("TABLESIDE_TEST_PYTHON", sys.executable)
    run(python, "-m", "venv", "--without-pip", tmp_path / "venv", failure="No environment")
    install = ("-m", "pip", "--python", tmp_path / "venv", "install", "--no-compile", source(repository))
    run(sys.executable, *install, cwd=tmp_path, failure="Could not install")
    shutil.rmtree(repository / "tables")
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "tavern-names.csv").write_text("d2,Name\n1,The Wet Wyvern\n2,The Dry Dryad\n")
    program = tmp_path / "venv" / BIN / "tableside"

    def tableside(*words):
        return json.loads(run(program, *words, "--json", cwd=tmp_path, env=NO_REGISTRIES, failure="It failed"))

    assert tableside("roll", "3d1+4")["total"] == 7
    assert tableside("build", "--tables", "own")["files"] > 1000

    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [program, "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) as server:
        try:
            address = json.loads(server.stdout.readline())["address"]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for path, words in (("ref/campaign/tavern-names/", "The Wet Wyvern"), ("manual/hosting/", "GitHub Pages")):
                with direct.open(address + path) as page:
                    assert words in page.read().decode()
        finally:
            server.terminate()

    # What one Python pickled and another compiled must load in the browser's.
    (tmp_path / "search.py").write_text(SEARCH_IN_PYODIDE)
    script = Path(__file__).with_name("in_pyodide") / "run.mjs"
    runtime = tmp_path / "site" / "runtime"
    reply = run(node(), script, runtime, tmp_path / "search.py", *runtime.glob("*.bundle"), failure="Pyodide failed")
    assert "ref/campaign/tavern-names/" in reply


def test_the_locked_environment_holds_the_package_s_dependencies():
    declared = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    locked = [line for line in (LOCKS / "site.in").read_text("utf-8").splitlines() if not line.startswith("#")]
    assert sorted(locked) == sorted(declared)
