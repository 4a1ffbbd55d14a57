"""Puts the hook on a function in the scratch copy.

Usage: python instrument.py FILE FUNCTION ID

A decorator in the source reaches the function under every name by which it is
imported, and in every process, whichever loader reads the file.
"""

from __future__ import annotations

import ast
import io
import os
import sys
import tokenize
from collections.abc import Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes of `scope`, without entering the scopes nested in it."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, _SCOPES):
            yield from _own_nodes(child)


def definitions(scope: ast.AST, prefix: str = "") -> Iterator[tuple[str, Function]]:
    """Yield every function under `scope` with its dotted name."""
    for node in _own_nodes(scope):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield prefix + node.name, node
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield from definitions(node, f"{prefix}{node.name}.")


def _returns_before_its_work(function: Function) -> bool:
    return isinstance(function, ast.AsyncFunctionDef) or any(
        isinstance(node, (ast.Yield, ast.YieldFrom)) for node in _own_nodes(function)
    )


def instrument(source: str, name: str, seam_id: str) -> str:
    """Return `source` with every definition of `name` hooked, or raise ValueError."""
    found = [node for known, node in definitions(ast.parse(source)) if known == name]
    if not found:
        raise ValueError(f"no function is named {name}")
    if any(map(_returns_before_its_work, found)):
        raise ValueError(
            f"{name} is a generator or coroutine, which returns before its work is "
            "done; set `boundary` to a function that consumes it"
        )
    # The workload's command may set a search path of its own.
    runtime = os.path.dirname(os.path.abspath(__file__))
    hook = (
        f"@(__import__('sys').path.append({runtime!a}) or __import__('seamscan_runtime.hook').hook)"
    )
    lines = io.StringIO(source, newline="").readlines()
    for function in sorted(found, key=lambda node: node.lineno, reverse=True):
        last = function.lineno - 1
        indent = lines[last][: function.col_offset]
        first = min((d.lineno - 1 for d in function.decorator_list), default=last)
        while first < last and not lines[first].lstrip().startswith("@"):
            first -= 1
        if function.decorator_list:
            lines.insert(last, f"{indent}{hook}.inner({seam_id!r})\n")
        lines.insert(first, f"{indent}{hook}.outer({seam_id!r})\n")
    return "".join(lines)


def main(path: str, name: str, seam_id: str) -> None:
    try:
        with tokenize.open(path) as file:
            source, encoding = file.read(), file.encoding
        hooked = instrument(source, name, seam_id)
    except (OSError, SyntaxError, ValueError) as error:
        sys.exit(str(error))
    with open(path, "w", encoding=encoding) as file:
        file.write(hooked)


if __name__ == "__main__":
    main(*sys.argv[1:])
