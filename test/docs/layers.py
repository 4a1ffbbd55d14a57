"""Checks that each folder includes only those above it in the architecture page's table."""

import re
import sys
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
ORDER = re.findall(r"^\| `([\w/]+)` \|", (TOP / "docs/architecture.md").read_text(), re.MULTILINE)


def folder_of(path):
    return next((folder for folder in ORDER if path.startswith(folder + "/")), None)


faults = [
    f"lib/{path.name} is not in the table"
    for path in (TOP / "lib").iterdir()
    if f"lib/{path.name}" not in ORDER
]
for rank, folder in enumerate(ORDER):
    for path in sorted((TOP / folder).rglob("*")):
        if path.suffix not in (".h", ".cpp", ".cu"):
            continue
        name = path.relative_to(TOP).as_posix()
        for header in re.findall(r'^#include ["<](.*)[">]', path.read_text(), re.MULTILINE):
            used = folder_of(header)
            has_clang = name.startswith(("matchers/clang/", "tools/tidy-module/"))
            if (
                (used and ORDER.index(used) > rank)
                or (header.startswith("clang/") and not has_clang)
                or (folder == "measure" and header.startswith("llvm/"))
                or (folder == "patterns" and used == "matchers")
            ):
                faults.append(f"{name} includes {header}")
assert len(ORDER) > 10
sys.exit("\n".join(faults) or None)
