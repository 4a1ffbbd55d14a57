"""Runs a page's `sh` blocks in one shell. Each must print the lines of the `text` block after it.

Usage: tutorial.py PAGE
"""

import re
import subprocess
import sys
from pathlib import Path

MARK = "=== next block ==="

blocks = re.findall(r"^```(\w+)\n(.*?)^```", Path(sys.argv[1]).read_text(), re.M | re.S)
assert [kind for kind, _ in blocks] == ["sh", "text"] * (len(blocks) // 2), "blocks must alternate"
script = f"echo '{MARK}'\n".join(text for _, text in blocks[::2])
run = subprocess.run(["bash", "-ec", "exec 2>&1\n" + script], stdout=subprocess.PIPE, text=True)
assert run.returncode == 0, run.stdout
for (_, shown), printed in zip(blocks[1::2], run.stdout.split(MARK), strict=True):
    for line in shown.splitlines():
        assert line in printed, f"{line!r} is not in:\n{printed}"
print(len(blocks) // 2, "steps")
