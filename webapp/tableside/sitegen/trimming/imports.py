"""Reads from source code what each module imports, without running it."""

import ast
from collections.abc import Iterator, Mapping
from importlib.util import resolve_name
from typing import NamedTuple

from tableside.sitegen.bytecode import module_name
from tableside.sitegen.cache import BuildError

_NEVER_RUN = ("TYPE_CHECKING", "__name__ == '__main__'")


class Imports(NamedTuple):
    """Dotted names, which may run on past a module into its attributes: `panel.widgets.Button`."""

    loading: list[str]
    """What must be there for the module to load."""
    tried: list[str]
    """What it imports as it loads, but under an `if` or a `try`, and so can do without."""
    later: list[str]
    """What its functions import, and the attributes that it reads from imported modules."""
    offered: dict[str, str]
    """Its deferred attributes, and the dotted name that each stands for."""

    @property
    def every(self) -> list[str]:
        return [*self.loading, *self.tried, *self.later]


def read_imports(files: Mapping[str, bytes]) -> dict[str, Imports]:
    """The imports of each module among these files."""
    found = {}
    for path, source in files.items():
        if module := module_name(path):
            try:
                tree = ast.parse(source, path)
            except SyntaxError as error:
                raise BuildError(f"{path}, line {error.lineno}: {error.msg}.") from error
            found[module] = _Reader(path.rpartition("/")[0].replace("/", ".")).read(tree)
    return found


class _Reader:
    def __init__(self, package: str) -> None:
        self.package = package
        self.loading: set[str] = set()
        self.tried: set[str] = set()
        self.later: set[str] = set()
        self.offered: dict[str, str] = {}
        self.bound: dict[str, str] = {}
        self.attributes: set[str] = set()

    def read(self, tree: ast.Module) -> Imports:
        self._visit(tree, self.loading)
        for chain in self.attributes:
            name, _, rest = chain.partition(".")
            if name in self.bound:
                self.later.add(f"{self.bound[name]}.{rest}")
        return Imports(sorted(self.loading), sorted(self.tried), sorted(self.later - self.loading), self.offered)

    def _visit(self, node: ast.AST, into: set[str]) -> None:
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Import() | ast.ImportFrom():
                into.update(self._imported(node))
            case ast.If(test=test) if ast.unparse(test).endswith(_NEVER_RUN):
                negated = isinstance(test, ast.UnaryOp)
                children = list(node.body if negated else node.orelse)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                into = self.later
            case ast.Try() | ast.If() if into is self.loading:
                into = self.tried
            case ast.Call(func=ast.Attribute(value=ast.Name("_deferred"), attr="names"), args=[_, table]):
                self.offered = {name: ".".join(filter(None, to)) for name, to in ast.literal_eval(table).items()}
            case ast.Call(func=ast.Attribute(attr="import_module") | ast.Name("import_module" | "__import__")):
                if node.args and isinstance(name := getattr(node.args[0], "value", None), str):
                    self.later.add(name)
            case ast.Call(func=ast.Name("Instance"), args=[ast.Constant(str(name)), *_]):
                # One of Bokeh's properties, which imports the class that it names when it first checks a value.
                self.later.add(f"bokeh{name}" if name.startswith(".") else name)
            case ast.Attribute() if chain := _dotted(node):
                self.attributes.add(chain)
                children = []
        for child in children:
            self._visit(child, into)

    def _imported(self, statement: ast.Import | ast.ImportFrom) -> Iterator[str]:
        for alias in statement.names:
            if isinstance(statement, ast.Import):
                top = alias.name.partition(".")[0]
                self.bound[alias.asname or top] = alias.name if alias.asname else top
                yield alias.name
            else:
                source = resolve_name("." * statement.level + (statement.module or ""), self.package)
                self.bound[alias.asname or alias.name] = f"{source}.{alias.name}"
                yield f"{source}.{alias.name}"


def _dotted(node: ast.expr) -> str | None:
    if isinstance(node, ast.Attribute) and (start := _dotted(node.value)):
        return f"{start}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None
