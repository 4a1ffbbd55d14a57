"""Checks that every relative link in the README and the manual leads to a file and a heading."""

import re
import sys
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


broken = []
for page in [TOP / "README.md", *(TOP / "docs").rglob("*.md")]:
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{page.relative_to(TOP)}: broken link to {path}#{anchor}")
sys.exit("\n".join(broken) or None)
