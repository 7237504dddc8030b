"""Runs in Pyodide, under Node.js: the Python of a first visit that uses every patched library."""

import json

from tableside.ui.app import App

app = App()


def ask(act, upload=b"", **args):
    reply = json.loads(app.answer(json.dumps({"act": act, "args": args}), {}, {}, upload)[0])
    effects = reply["effects"]
    while reply["busy"]:
        reply = json.loads(app.step())
        effects += reply["effects"]
    assert not [each for each in effects if each["kind"] in ("fault", "refuse")], effects


ask("visit.begin")
ask("search.prepare")
ask("search.resume")
ask("table.draw", table="maze/treasure-j")
ask("views.load")
for view in ("dice", "spells", "fight"):
    ask("views.mount", view=view)

from tableside.exchange import decoding, drafts  # noqa: E402
from tableside.render.qr_codes import qr_html  # noqa: E402

decoding.decode("The smithâ€™s cafÃ©", drafts.Report())
qr_html("A link")
