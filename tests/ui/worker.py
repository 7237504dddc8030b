"""What the worker does for the page, without a browser."""

import json


def ask(app, act="", args=None, *, saved=None, upload=b"", beneath=None, clashing=()):
    """Returns the reply, with what it `writes`."""
    request = json.dumps({"act": act, "args": args or {}, "clashing": list(clashing)})
    reply, writes = app.answer(request, saved or {}, beneath or {}, upload)
    return json.loads(reply) | {"writes": writes}
