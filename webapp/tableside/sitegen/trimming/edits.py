"""Keeps other people's modules from doing, as they are imported, work that the site has no use for.

Stock, `import panel` builds every Bokeh glyph, every pane and a chat interface, and compiles nine page templates.
The versions are locked, and an edit that no longer fits stops the build. An edit must save 50 ms or 100 kB, unless the
site cannot run without it: see docs/performance.md.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from tableside.sitegen.archives import Files
from tableside.sitegen.cache import BuildError
from tableside.sitegen.trimming.deferring import EVERY, defer

BROWSER = Path(__file__).with_name("browser")

# The imports that each file puts off until first use, as that file spells them.
_DEFERRED = {
    "asyncio/__init__.py": EVERY,
    "ftfy/__init__.py": "ftfy.formatting",
    "bokeh/models/__init__.py": EVERY,
    "panel/__init__.py": ".chat .custom .interact .layout .links .pane .param .pipeline .template .widgets",
    "panel/pane/__init__.py": f"{EVERY} ..param",
}
_LATE_TEMPLATES = (r"(?m)^(\S.* = )_env\.get_template\(", r"import _deferred\n\1_deferred.Template(_env, ")
# A file, a pattern in it, and what takes its place.
_EDITS = (
    # Compiling the methods of dataclasses was two thirds of the time that our own modules took to import.
    (
        "dataclasses.py",
        r"(?s)        txt = f\"def __create_fn__.*?\(\*\*self\.locals\)\n",
        "        from _deferred import Method\n"
        "        fns = [Method(cls, *each, self.globals, self.locals) for each in zip(self.names, self.src)]\n",
    ),
    # Bytecode has no docstrings, so every dataclass would be given one, made from its signature.
    ("dataclasses.py", r"if not getattr\(cls, '__doc__'\):", "if False:"),
    # Only Panel has a use for asyncio, so these three put off Pyodide's event loop until Panel is imported.
    (
        "asyncio/__init__.py",
        r"(?s)\nif sys\.platform == 'win32':.*",
        "\nfrom .unix_events import SelectorEventLoop, _DefaultEventLoopPolicy as DefaultEventLoopPolicy",
    ),
    ("pyodide/__init__.py", r"(?s)from \.webloop import _initialize_event_loop.*", ""),
    (
        "panel/__init__.py",
        r"(?m)^from param import rx$",
        r"\g<0>\nfrom pyodide.webloop import _initialize_event_loop; _initialize_event_loop()",
    ),
    # The module that has these two would bring a web client with it.
    (
        "segno/writers.py",
        r"from xml\.sax\.saxutils import quoteattr, escape",
        "from html import escape; quoteattr = lambda text: f'\"{escape(text)}\"'",
    ),
    ("bokeh/__init__.py", r"import importlib\.metadata as importlib_metadata", "importlib_metadata = None"),
    ("bokeh/__init__.py", r'importlib_metadata\.version\("bokeh"\)', '"{bokeh}"'),
    ("bokeh/models/__init__.py", r"(?m)^annotations = _annotations.*", ""),
    # These three compile pages' templates, which the site never uses.
    ("panel/io/notebook.py", *_LATE_TEMPLATES),
    ("bokeh/core/templates.py", r"get_env\(\)\.get_template\(", '__import__("_deferred").Template(get_env(), '),
    ("panel/io/resources.py", *_LATE_TEMPLATES),
    # No value is a data frame, and no tooltip is Markdown.
    ("panel/util/dataframe.py", r"import narwhals.* as nwd\n +return nwd.*", "return False"),
    (
        "panel/widgets/base.py",
        r"(?s)from \.\.pane\.markup import Markdown.*?html = parser\.render\(description\)",
        "from html import escape; html = escape(description)",
    ),
    # Panel chooses a pane among those that have been imported.
    (
        "panel/pane/base.py",
        r"(?m)^( +)(if isinstance\(obj, Viewable\):\n +return type\(obj\)\n)",
        r"\1\2\1import panel.pane.markup, panel.param\n",
    ),
)


def edited(files: Mapping[str, bytes]) -> Files:
    """The standard library and site-packages, as source, with the edits made."""
    changed = dict(files)
    bokeh = next(found[1] for path in files if (found := re.match(r"bokeh-([^/]+)\.dist-info/", path)))
    for path, pattern, replacement in _EDITS:
        source, count = re.subn(pattern, replacement.replace("{bokeh}", bokeh), changed[path].decode())
        if not count:
            raise BuildError(f"{path} no longer holds {pattern}. Update sitegen/trimming/edits.py.")
        changed[path] = source.encode()
    deferred = {path: defer(path, modules.split(), changed) for path, modules in _DEFERRED.items()}
    return changed | deferred | {path.name: path.read_bytes() for path in BROWSER.glob("*.py")}
