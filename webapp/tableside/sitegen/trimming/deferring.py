"""Rewrites a module so that some of its imports happen on first use.

The import moves to each statement that uses it, and the module still offers the name to others, by way of
`browser/_deferred.py`. So nothing is taken away: what is never used is never imported.
"""

import ast
from collections.abc import Collection, Iterator, Mapping
from importlib.util import resolve_name

from tableside.sitegen.cache import BuildError

EVERY = "*"
"""In place of a module's name: all of the file's imports from its own package."""

_Function = ast.FunctionDef | ast.AsyncFunctionDef


def defer(path: str, modules: Collection[str], files: Mapping[str, bytes]) -> bytes:
    """The source of `files[path]`, with its imports of `modules` (written as in that file) put off."""
    tree = ast.parse(files[path])
    package = path.rpartition("/")[0].replace("/", ".")
    deferred: dict[str, tuple[str, str | None]] = {}
    unmatched = set(modules)
    for block in _top_blocks(tree.body):
        for statement in [each for each in block if isinstance(each, ast.Import | ast.ImportFrom)]:
            for alias in list(statement.names):
                if matched := _spellings(statement, alias).intersection(modules):
                    unmatched -= matched
                    deferred |= _bindings(statement, alias, package, files)
                    statement.names.remove(alias)
            if not statement.names:
                block[block.index(statement)] = ast.Pass()
    if unmatched:
        raise BuildError(f"{path} no longer imports {', '.join(sorted(unmatched))}. Update sitegen/trimming/edits.py.")

    for block in _top_blocks(tree.body):
        block[:] = [ast.Pass() if _lists_names_of(statement, deferred) else statement for statement in block]
    _import_where_used(tree, deferred, path)
    start = next(at for at, each in enumerate(tree.body) if not _must_come_first(each))
    tree.body[start:start] = ast.parse(f"import _deferred; _deferred.names(__name__, {deferred!r})").body
    return ast.unparse(tree).encode()


def _top_blocks(block: list[ast.stmt]) -> Iterator[list[ast.stmt]]:
    yield block
    for statement in block:
        if isinstance(statement, ast.If) and "TYPE_CHECKING" not in ast.unparse(statement.test):
            yield from _top_blocks(statement.body)
            yield from _top_blocks(statement.orelse)


def _spellings(statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> set[str]:
    if isinstance(statement, ast.Import):
        return {alias.name}
    source = "." * statement.level + (statement.module or alias.name)
    return {source, *([EVERY] if statement.level == 1 else [])}


def _bindings(
    statement: ast.Import | ast.ImportFrom, alias: ast.alias, package: str, files: Mapping[str, bytes]
) -> dict[str, tuple[str, str | None]]:
    if isinstance(statement, ast.Import):
        return {alias.asname or alias.name.partition(".")[0]: (alias.name, None)}
    source = resolve_name("." * statement.level + (statement.module or ""), package)
    if alias.name == "*":
        bound = {name: (source, name) for name in _exported(source, files)}
    elif statement.module is None and _path_of(f"{source}.{alias.name}", files):
        return {alias.asname or alias.name: (f"{source}.{alias.name}", None)}
    else:
        bound = {alias.asname or alias.name: (source, alias.name)}
    # Importing from a submodule also binds the submodule on its package.
    parent, _, child = source.rpartition(".")
    return {**({child: (source, None)} if parent == package and statement.level else {}), **bound}


def _path_of(module: str, files: Mapping[str, bytes]) -> str | None:
    stem = module.replace(".", "/")
    return next((path for path in (f"{stem}.py", f"{stem}/__init__.py") if path in files), None)


def _exported(module: str, files: Mapping[str, bytes]) -> Iterator[str]:
    """What `from module import *` gives, where `__all__` is written out or gathers other such imports."""
    for statement in ast.parse(files[_path_of(module, files) or module]).body:
        if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
            yield from _exported(f"{module}.{statement.module}", files)
        elif isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "__all__":
            yield from (str(each.value) for each in ast.walk(statement.value) if isinstance(each, ast.Constant))


def _lists_names_of(statement: ast.stmt, deferred: Collection[str]) -> bool:
    """Whether this is an `__all__` that could be worked out only by importing what is deferred."""
    return (
        isinstance(statement, ast.Assign)
        and ast.unparse(statement.targets[0]) == "__all__"
        and any(isinstance(node, ast.Name) and node.id in deferred for node in ast.walk(statement.value))
    )


def _must_come_first(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) or (
        isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
    )


def _import_where_used(node: ast.AST, deferred: Mapping[str, tuple[str, str | None]], path: str) -> None:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in deferred:
        raise BuildError(
            f"{path} uses {node.id} as it loads, so it cannot be deferred. Update sitegen/trimming/edits.py."
        )
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, _Function):
        own = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
        _import_before_uses(node.body, {name: source for name, source in deferred.items() if name not in own})
        children = [*node.decorator_list, *node.args.defaults, *filter(None, node.args.kw_defaults)]
    elif isinstance(node, ast.AnnAssign):
        children = [node.value] if node.value else []
    elif isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test):
        children = list(node.orelse)
    for child in children:
        _import_where_used(child, deferred, path)


def _import_before_uses(block: list[ast.stmt], deferred: Mapping[str, tuple[str, str | None]]) -> None:
    """Put each import just before the statement that needs it, so that a branch not taken imports nothing."""
    for at, statement in reversed(list(enumerate(block))):
        branches = [getattr(statement, name, []) for name in ("body", "orelse", "finalbody")]
        if isinstance(statement, ast.ClassDef):
            branches = []
        nested = {node for branch in branches for each in branch for node in ast.walk(each)}
        names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and node not in nested}
        for branch in branches:
            _import_before_uses(branch, deferred)
        block[at:at] = [ast.parse(_import_of(name, *deferred[name])).body[0] for name in sorted(names & set(deferred))]


def _import_of(name: str, module: str, attribute: str | None) -> str:
    if attribute:
        return f"from {module} import {attribute} as {name}"
    return f"import {module}" if module.partition(".")[0] == name else f"import {module} as {name}"
