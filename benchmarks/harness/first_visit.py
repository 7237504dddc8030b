"""Runs in Pyodide, under Node.js: a first visit that uses every patched library. Prints its steps' times as JSON."""

import _frozen_importlib
import json
import sys
from time import perf_counter

import js

# Milliseconds, by the name of a module or a request. The time of a step within another counts only for the inner one.
times = {"boot": js.performance.now()}
at_boot = list(sys.modules)
inner = []


def timed(name, work, *arguments):
    start = perf_counter()
    inner.append(0)
    try:
        return work(*arguments)
    finally:
        spent = (perf_counter() - start) * 1000
        times[name] = times.get(name, 0) + spent - inner.pop()
        if inner:
            inner[-1] += spent


load = _frozen_importlib._find_and_load
# The package of our compiled templates has another name in every run.
_frozen_importlib._find_and_load = lambda name, importer: timed(name.rpartition("tmpl_")[2], load, name, importer)

from tableside.ui.app import App  # noqa: E402

app = App()


def ask(act, args):
    reply = json.loads(app.answer(json.dumps({"act": act, "args": args}), {}, {})[0])
    effects = reply["effects"]
    while reply["busy"]:
        reply = json.loads(app.step())
        effects += reply["effects"]
    for each in effects:
        assert each["kind"] not in ("fault", "refuse"), each["text"]


for act, args in (
    ("visit.begin", {}),
    ("search.prepare", {}),
    ("table.draw", {"table": "maze/gems"}),
    ("views.load", {}),
    *(("views.mount", {"view": view}) for view in ("dice", "spells", "fight")),
):
    timed(f"{act} {args}", ask, act, args)

from tableside.exchange import decoding, drafts  # noqa: E402
from tableside.render.qr_codes import qr_html  # noqa: E402

timed("a file", decoding.decode, "The smithâ€™s cafÃ©", drafts.Report())
timed("a QR code", qr_html, "A link")
print(json.dumps({"times": times, "at_boot": at_boot, "modules": list(sys.modules)}))
