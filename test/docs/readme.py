"""Checks that the README shows what the example's scan prints, or with --update makes it so."""

import difflib
import subprocess
import sys
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
OPENING, CLOSING = "```text\n", "```\n"


def excerpt(seamscan):
    """The first line, the first seam, the counts and the question."""
    command = [Path(seamscan).resolve(), "scan", "docs/example", "--root", "docs/example"]
    report = subprocess.check_output(command, cwd=TOP, text=True)
    heading, first, *_, counts, question = report.split("\n\n")
    return f"{heading}\n\n{first}\n…\n{counts}\n\n{question.splitlines()[0]}\n…\n"


before, _, rest = (TOP / "README.md").read_text().partition(OPENING)
shown, _, after = rest.partition(CLOSING)
printed = excerpt(sys.argv[1])
if sys.argv[2:] == ["--update"]:
    (TOP / "README.md").write_text(before + OPENING + printed + CLOSING + after)
elif shown != printed:
    sys.stdout.writelines(difflib.unified_diff(shown.splitlines(True), printed.splitlines(True)))
    sys.exit(f"README.md is out of date; run: python3 {' '.join(sys.argv)} --update")
