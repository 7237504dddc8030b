"""Rolls dice and every table, as an embed or a wiki would. Prints each request that needs another bundle."""

import json
import sys

from sitecustomize import BundleNeeded

from tableside.content.library import library
from tableside.content.tables import Table
from tableside.dice import Roller
from tableside.ui.app import App

app = App(embedded=True)
app.session.dice = Roller(1)
tables = [table.id for table in library().all(Table) if table.dice]
requests = [
    *(("dice.roll", {"dice": dice}) for dice in ("d20", "4d6kh3 # Strength", "2-12", "2d6 rats", "1d6/2", "2d6<=8")),
    ("wiki.roll", {"dice": "3d6×10", "label": "gold"}),
    ("table.draw", {"table": "maze/trap-door", "result": "3"}),
    *(("table.draw", {"table": table, "times": "5"}) for table in tables),
    ("search.find", {"query": "orc"}),
]
assert len(tables) > 100
for act, args in requests:
    try:
        reply, _ = app.answer(json.dumps({"act": act, "args": args}), {}, {})
    except BundleNeeded as needed:
        print(act, *args.values(), "needs", needed)
    else:
        assert {"log", "wiki"} & {effect["kind"] for effect in json.loads(reply)["effects"]}, (args, reply)
assert "asyncio.events" not in sys.modules
