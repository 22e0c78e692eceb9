"""Bundles the page's JavaScript modules into one file, to save network round trips.

It supports only the two forms that the modules use: ``import { a, b } from "./name.js";`` on one
line, and ``export`` before a declaration. No two modules may export the same name.
"""

import re
from collections.abc import Mapping
from graphlib import TopologicalSorter

_IMPORT_PATTERN = re.compile(r'^import \{[\w, ]+\} from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT_PATTERN = re.compile(
    r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE
)


def join_modules(sources: Mapping[str, str]) -> str:
    """Join the modules, given by file name, so that each comes after those that it imports."""
    imports = {name: _IMPORT_PATTERN.findall(source) for name, source in sources.items()}
    return "".join(
        _wrap_in_function(sources[name]) for name in TopologicalSorter(imports).static_order()
    )


def _wrap_in_function(source: str) -> str:
    """Wrap a module in a function, so that the names that it does not export stay private."""
    exports = ", ".join(name for _, name in _EXPORT_PATTERN.findall(source))
    body = _EXPORT_PATTERN.sub(r"\1", _IMPORT_PATTERN.sub("", source))
    return f"export const {{ {exports} }} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
