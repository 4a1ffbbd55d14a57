#!/usr/bin/env python3
"""Times the language server from an edit to its diagnostics. See docs/editors.md.

Without FILE, the buffer is 2,000 lines of the example project's functions, renamed and repeated.
No file is changed: edits are made to the buffer alone.
"""

import argparse
import os
import re
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from lsp_client import Client

TOP = Path(__file__).resolve().parent.parent
LINES = 2000
TARGET_MS = 100


def generate(scratch: Path) -> Path:
    package = scratch / "particles"
    shutil.copytree(TOP / "docs/example/particles", package)
    sample = "".join((package / f"{n}.py").read_text() for n in ("contacts", "forces", "analysis"))
    text = ""
    while (length := text.count("\n")) < LINES:
        text += re.sub(r"^def (\w+)", rf"def \1_{length}", sample, flags=re.M)
    (package / "long.py").write_text(text)
    return package / "long.py"


def processor_ms(process: int) -> float:
    """Of a process and all below it, running or ended. A busy machine changes it little."""
    folder = Path(f"/proc/{process}")
    try:
        ticks = sum(map(int, (folder / "stat").read_text().rpartition(")")[2].split()[11:15]))
        children = (folder / f"task/{process}/children").read_text().split()
    except OSError:
        return 0
    return 1000 * ticks / os.sysconf("SC_CLK_TCK") + sum(processor_ms(int(c)) for c in children)


def measure(seamscan: Path, root: Path, file: Path, edits: int, pause: float) -> float:
    client = Client([seamscan, "lsp", "--root", root])
    client.start(root, window={"workDoneProgress": True})
    uri, text = file.as_uri(), file.read_text()
    began = time.perf_counter()
    version = client.open(uri, text)
    client.diagnostics(uri, version)
    first = time.perf_counter() - began
    client.wait(lambda m: m.get("method") == "$/progress" and m["params"]["value"]["kind"] == "end")
    indexed = time.perf_counter() - began

    time.sleep(10 * pause)
    times, spent = [], -processor_ms(client.server.pid)
    for count in range(edits):
        time.sleep(pause)
        began = time.perf_counter()
        version = client.change(uri, {"text": f"edit = {count}\n{text}"})
        found = client.diagnostics(uri, version)
        times.append(1000 * (time.perf_counter() - began))
    spent += processor_ms(client.server.pid)
    client.stop()

    times.sort()
    median = statistics.median(times)
    print(f"{file.name}: {len(text.splitlines())} lines, {len(found)} diagnostics")
    print(f"first diagnostics after {first:.2f} s, indexed after {indexed:.2f} s")
    print(
        f"{edits} edits: least {times[0]:.0f} ms, median {median:.0f} ms, "
        f"95th percentile {times[int(0.95 * edits)]:.0f} ms (target: {TARGET_MS} ms)"
    )
    print(f"processor time for each edit: {spent / edits:.0f} ms")
    return median


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a Python file")
    parser.add_argument("--root", type=Path, help="its project (default: its folder)")
    parser.add_argument("--seamscan", type=Path, default=TOP / "build/bin/seamscan")
    parser.add_argument("--edits", type=int, default=50)
    parser.add_argument("--pause", type=float, default=0.1, help="seconds between edits")
    given = parser.parse_args()
    if given.edits < 1:
        parser.error("--edits takes a number from 1 up")
    with tempfile.TemporaryDirectory() as scratch:
        file = (given.file or generate(Path(scratch))).resolve()
        root = (given.root or file.parents[0 if given.file else 1]).resolve()
        return int(measure(given.seamscan, root, file, given.edits, given.pause) > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
