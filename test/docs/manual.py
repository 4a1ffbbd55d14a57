"""Holds the README and the manual to the program.

Usage: manual.py SCRATCH [--update] [PAGE...], with seamscan on PATH.

- Each `seamscan ...` that a page shows, in a block or in a sentence, must use flags that exist.
- A page's `sh` blocks run in one shell, in a copy of docs/example, where the word ID is a seam's.
  A block runs if it has only seamscan's and Python's commands, or if a `text` block follows it.
- That `text` block's lines must be in the output, apart from those that are `…`. With --update,
  each that is not is replaced by the most similar line that is.
- `<!-- not run: WHY -->` above a block leaves it out, and `<!-- run: COMMAND -->` stands in for it.
"""

import difflib
import json
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
MARK = "=== next block ==="
SHELL_BLOCK = re.compile(
    r"^(?:<!-- (?P<how>run|not run): (?P<instead>[^\n]*) -->\n+)?"
    r"```sh\n(?P<script>.*?)^```\n(?:\n*```text\n(?P<shown>.*?)^```)?",
    re.M | re.S,
)


@cache
def help_of(*verbs):
    """Empty for a command of the backend, where that is not built."""
    return subprocess.run(["seamscan", *verbs, "--help"], capture_output=True, text=True).stdout


def unknown_flags(text):
    for shown in re.findall(r"(?:^|`)seamscan ([^`\n]*)", text, re.M):
        words = re.split(r" (?:--|[|#;>]|&&) ", shown)[0].split()
        verbs = []
        for word in words:
            if f"\n  {word} " not in help_of(*verbs).partition("Commands:")[2]:
                break
            verbs.append(word)
        known = help_of(*verbs or ["scan"])
        for flag in re.findall(r"(?<= )--[a-z][a-z-]*", " " + " ".join(words)):
            if known and not re.search(rf"{flag}\s", known + " --help --version "):
                yield f"`seamscan {shown}` has the unknown flag {flag}"


def script_of(block):
    if block["how"]:
        return block["instead"] + "\n" if block["how"] == "run" else None
    lines = block["script"].replace("\\\n", "").splitlines()
    # A square bracket after a space marks a synopsis.
    plain = all(
        line.startswith(("seamscan ", "python3 ")) and " [" not in line for line in lines if line
    )
    return block["script"] if plain or block["shown"] else None


def run_blocks(page, folder, update):
    """Returns how many blocks ran, and the faults."""
    text = page.read_text()
    blocks = [block for block in SHELL_BLOCK.finditer(text) if script_of(block)]
    if not blocks:
        return 0, []
    shutil.copytree(TOP / "docs/example", folder)
    script = f"echo '{MARK}'\n".join(map(script_of, blocks))
    if re.search(r"\bID\b", script):
        report = subprocess.check_output(["seamscan", ".", "--format", "json"], cwd=folder)
        seam = next(seam for seam in json.loads(report)["seams"] if not seam["abort"])
        script = re.sub(r"\bID\b", seam["id"], script)
    command = ["bash", "-eo", "pipefail", "-c", f"exec 2>&1; TOP='{TOP}'\n{script}"]
    run = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True)
    outputs = run.stdout.split(MARK)
    if run.returncode != 0:
        failed = script_of(blocks[len(outputs) - 1])
        return len(blocks), [f"status {run.returncode} from:\n{failed}{outputs[-1][-1000:]}"]

    faults = []
    for block, printed in zip(blocks, outputs, strict=True):
        for line in (block["shown"] or "").splitlines():
            if line == "…" or line in printed:
                continue
            nearest = difflib.get_close_matches(line, printed.splitlines(), 1)
            if update and nearest:
                text = text.replace(f"\n{line}\n", f"\n{nearest[0]}\n")
                page.write_text(text)
            else:
                faults.append(f"shows {line!r}; the nearest line printed is {nearest}")
    return len(blocks), faults


def main(scratch, *words):
    pages = [Path(word).resolve() for word in words if word != "--update"]
    shutil.rmtree(Path(scratch, "pages"), ignore_errors=True)
    total, problems = 0, []
    for n, page in enumerate(pages or [TOP / "README.md", *sorted((TOP / "docs").glob("*.md"))]):
        count, faults = run_blocks(page, Path(scratch, "pages", str(n)), "--update" in words)
        total += count
        problems += [f"{page.name}: {f}" for f in [*faults, *unknown_flags(page.read_text())]]
    print(total, "blocks ran")
    sys.exit("\n".join(problems) or None)


main(*sys.argv[1:])
