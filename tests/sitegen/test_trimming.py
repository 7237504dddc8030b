"""The trimmed runtime holds what our code needs, and the build refuses code that needs more."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tableside.sitegen.bundles import browser_library, own_files
from tableside.sitegen.bytecode import module_name, without_type_hints
from tableside.sitegen.cache import BuildError
from tableside.sitegen.runtime import build_runtime
from tableside.sitegen.toolchain import node
from tableside.sitegen.trimming.deferring import defer
from tableside.sitegen.trimming.imports import read_imports

SCRIPTS = Path(__file__).with_name("in_pyodide")


@pytest.fixture(scope="module")
def library():
    return browser_library()


def stages_for(library, source):
    return library.stages(read_imports({"tableside/__init__.py": b"", "tableside/new.py": source.encode()}))


def run_in_pyodide(site, script, bundles):
    command = [node(), SCRIPTS / "run.mjs", site / "runtime", script, *(site / each for each in bundles)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_the_first_stage_rolls_any_dice_and_every_table_and_names_the_bundle_for_anything_else(site):
    config = re.search('id="config">(.*?)</script>', (site / "index.html").read_text("utf-8"))[1]
    printed = run_in_pyodide(site, SCRIPTS / "rolling.py", json.loads(config)["runtime"]["stages"]["roll"])
    assert printed == ["search.find orc needs tools"]


def test_the_trimmed_runtime_runs_every_module_of_ours_and_every_kind_of_widget(tmp_path):
    script = tmp_path / "script.py"
    script.write_bytes((SCRIPTS / "library.py").read_bytes() + (SCRIPTS / "widgets.py").read_bytes())
    runtime = build_runtime(tmp_path, {"script.py": script.read_bytes()})
    printed = run_in_pyodide(tmp_path, script, [each for stage in runtime.stages.values() for each in stage])
    ours = set(filter(None, map(module_name, own_files()))) - {"tableside"}
    assert set(printed) == {*ours, "widgets answer"}
    assert {"Pyodide", "CPython", "panel", "bokeh", "param", "Jinja2", "icepool", "Idiomorph"} <= set(runtime.notices)
    assert {"charset-normalizer", "ftfy", "json-with-comments"} <= set(runtime.notices)


def test_a_module_is_kept_only_once_our_code_imports_it(library):
    assert "wave" not in stages_for(library, "").core
    assert "wave" in stages_for(library, "def play():\n    import wave").core
    assert "wave" in stages_for(library, "import importlib\nimportlib.import_module('wave')").core
    assert "wave" not in stages_for(library, "from typing import TYPE_CHECKING\nif TYPE_CHECKING: import wave").core


def test_a_pane_is_kept_once_it_is_named_and_never_in_the_core(library):
    assert "panel.pane.echarts" not in stages_for(library, "import panel as pn").widgets
    stages = stages_for(library, "import panel as pn\ndef view():\n    return pn.pane.ECharts()")
    assert "panel.pane.echarts" in stages.widgets
    assert not [module for module in stages.core if module.startswith(("panel", "bokeh", "param", "icepool"))]


def test_the_libraries_that_read_files_are_in_their_own_stage(library):
    stages = stages_for(library, "import panel, icepool\ndef read():\n    import charset_normalizer, ftfy, jsonc, yaml")
    theirs = {"charset_normalizer", "ftfy", "jsonc", "yaml", "encodings.cp1251"}
    assert theirs <= set(stages.readers)
    assert theirs.isdisjoint([*stages.roll, *stages.core, *stages.odds])
    # Bokeh imports YAML too.
    assert theirs.intersection(stages.widgets) == {"yaml"}


def test_the_library_for_qr_codes_adds_nothing_to_the_core(library):
    stages = stages_for(library, "def draw():\n    import segno")
    assert "segno.writers" in stages.qr
    assert stages.core == stages_for(library, "").core


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def send():\n    import smtplib", "which the site leaves out"),
        ("import optparse", "take it off LEFT_OUT"),
        ("import tkinter", "the browser has no module tkinter"),
        ("import requests", "the browser has no module requests"),
        ("import numpy", "leaves out NumPy"),
        ("import panel as pn\npn.pane.Markdown", "Panel's Markdown"),
        ("from panel.pane import Vega", "needs panel.pane.vega"),
    ],
)
def test_code_that_needs_what_is_left_out_stops_the_build(library, source, words):
    with pytest.raises(BuildError, match=f"tableside.new uses .*{words}"):
        stages_for(library, source)


def test_type_hints_are_stripped_and_every_line_keeps_its_number():
    source = """def pay(word="é", *coins: int, purse: dict[
    str, int
] = {1: 2}) -> (
    list[int]
):
    total: int = 0
    return word, coins, purse
""".encode()
    names = {}
    exec(without_type_hints("tableside/new.py", source), names)
    assert names["pay"].__annotations__ == {}
    assert names["pay"]("a", 3) == ("a", (3,), {1: 2})
    assert max(line for *_, line in names["pay"].__code__.co_lines()) == 7
    assert without_type_hints("tableside/rules/calculators/new.py", source) == source


def test_a_deferred_import_happens_only_on_the_branch_that_needs_it(monkeypatch):
    source = b"import no_such_module\ndef read(path):\n    if path:\n        return no_such_module.load(path)\n"
    monkeypatch.setitem(sys.modules, "_deferred", type("Deferred", (), {"names": lambda *_: None}))
    names = {"__name__": "settings"}
    exec(defer("settings.py", ["no_such_module"], {"settings.py": source}), names)
    assert names["read"]("") is None
    with pytest.raises(ModuleNotFoundError, match="no_such_module"):
        names["read"]("a.yaml")


@pytest.mark.parametrize(
    ("source", "words"), [(b"import yaml\nLOADER = yaml.Loader", "uses yaml as it loads"), (b"x = 1", "no longer")]
)
def test_a_deferral_that_does_not_fit_stops_the_build(source, words):
    with pytest.raises(BuildError, match=words):
        defer("settings.py", ["yaml"], {"settings.py": source})
