"""Scans samples and compares the findings with the samples' own comments.

`expect: PATTERN` on a line asks for a seam there whose first pattern is PATTERN, and
`expect: screened` for a region that Gate C screens out. Any other finding fails. With --rename,
every name that a sample defines is first replaced by a random one, which must change nothing.
"""

import argparse
import ast
import json
import random
import re
import string
import subprocess
import sys
import tempfile
from pathlib import Path


def python_names(text):
    tree = ast.parse(text)
    defined, spoken_for = set(), {"forward", "__init__"}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            defined.add(node.name)
        elif isinstance(node, ast.arg):
            defined.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            defined.add(node.id)
        elif isinstance(node, ast.Attribute):
            spoken_for.add(node.attr)
        elif isinstance(node, ast.keyword):
            spoken_for.add(node.arg)
        elif isinstance(node, ast.ImportFrom):
            spoken_for.update((node.module or "").split("."))
    return defined - spoken_for


def rename(path, generator):
    text = path.read_text()
    # The C++ samples give each name of their own a capital letter, and then small ones or none.
    names = (
        python_names(text)
        if path.suffix == ".py"
        else set(re.findall(r"(?<![\w:<])[A-Z](?:[a-z]\w*|\d*)\b(?!::)", text))
    )
    fresh = {
        name: "q" + "".join(generator.choices(string.ascii_lowercase, k=8))
        for name in sorted(names)
    }
    code_or_comment = r"(?:#|//) expect:.*|#include.*|\"[^\"\n]*\"|\w+"
    return re.sub(code_or_comment, lambda word: fresh.get(word[0], word[0]), text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="+", type=Path)
    parser.add_argument("--rename", type=int, metavar="SEED")
    args = parser.parse_args()

    generator = random.Random(args.rename)
    wanted = set()
    with tempfile.TemporaryDirectory() as folder:
        for sample in args.samples:
            text = sample.read_text() if args.rename is None else rename(sample, generator)
            assert args.rename is None or text != sample.read_text()
            Path(folder, sample.name).write_text(text)
            for number, line in enumerate(text.splitlines(), 1):
                if mark := re.search(r"expect: ([\w-]+)", line):
                    wanted.add((sample.name, number, mark[1]))
        report = json.loads(
            subprocess.check_output(["seamscan", folder, "--format", "json", "--no-cache"])
        )

    assert wanted
    assert report["coverage"]["analysed"] == len(args.samples), report["coverage"]
    found = set()
    for seam in report["seams"]:
        found.add(
            (seam["path"], seam["line"], "screened" if seam["abort"] else seam["patterns"][0])
        )
        print(f"{seam['path']}: {seam['message']}")
    for word, places in (("missing", wanted - found), ("unexpected", found - wanted)):
        for path, line, pattern in sorted(places):
            print(f"{path}:{line}: {word} {pattern}", file=sys.stderr)
    return int(found != wanted)


if __name__ == "__main__":
    sys.exit(main())
