"""Writes code that parses and means nothing: the library's names, called in every wrong way.

Usage: nonsense.py LIBRARY_FOLDER OUTPUT_FOLDER SEED FUNCTIONS
"""

import random
import re
import sys
from pathlib import Path

library, output = Path(sys.argv[1]), Path(sys.argv[2])
generator = random.Random(int(sys.argv[3]))
pick = generator.choice
text = "".join(path.read_text() for path in sorted(library.glob("*.yaml")))
WORDS = sorted(set(re.findall(r"(?<= )[A-Za-z_][\w.]*[a-z_0-9]", re.sub(r"#.*|\S+: ", " ", text))))
KEYWORDS = {
    "float",
    "double",
    "int",
    "long",
    "short",
    "char",
    "unsigned",
    "signed",
    "bool",
    "assert",
    "async",
    "del",
}
NAMES = [word for word in WORDS if word not in KEYWORDS]


def expression(python, depth):
    if depth == 0:
        return pick(
            [
                "a",
                "a",
                "b",
                "c",
                "i",
                "j",
                "n",
                "0",
                "1",
                "2",
                "-1",
                "0.5",
                '"cpu"',
                "None" if python else "0",
            ]
        )

    def part():
        return expression(python, generator.randrange(depth))

    arguments = [part() for _ in range(generator.randrange(4))]
    if python and generator.random() < 0.2:
        arguments.append(pick(["*", "**", "dim=", "dtype=", "device=", "out="]) + part())
    listed = ", ".join(arguments)
    name = pick(NAMES)
    prefix = pick(
        ["np.", "torch.", "jax.", "cp.", "wp.", "scipy.", ""] if python else ["", "std::", "at::"]
    )
    forms = [
        f"{prefix}{name if python else name.split('.')[-1]}({listed})",
        f"({part()}).{name.split('.')[-1]}({listed})",
        f"({part()} {pick(['+', '-', '-', '*', '/', '<', '==', '%'])} {part()})",
        f"{pick('abc')}[{part()}]",
    ]
    if python:
        forms += [f"{pick('abc')}[{part()}:{part()}, None]", f"({part()}, {part()})"]
        forms += [f"(lambda j: {part()})", f"[{part()} for j in {part()}]"]
    else:
        forms += [f"(&{pick('abin')})", f"(*{pick('abc')})", f"[&](int j) {{ {part()}; }}"]
    return pick(forms)


def statements(python, depth, indent):
    for _ in range(generator.randrange(1, 5)):
        value = expression(python, 3)
        if depth > 0 and generator.random() < 0.4:
            counter = pick("ij")
            heads = [
                f"for {counter} in range({value}):",
                f"for {counter} in {value}:",
                f"while {value}:",
                f"if {value}:",
            ]
            if not python:
                heads = [
                    f"for ({counter} = 0; {counter} < {value}; ++{counter}) {{",
                    f"while ({value}) {{",
                    f"if ({value}) {{",
                ]
            yield indent + pick(heads)
            yield from statements(python, depth - 1, indent + "  ")
            yield "" if python else indent + "}"
        else:
            target = pick(
                [
                    "",
                    "",
                    "a = ",
                    "b = ",
                    "n += ",
                    "c[i] = ",
                    f"a[{expression(python, 1)}] += ",
                    "return ",
                ]
            )
            yield indent + target + value + ("" if python else ";")


output.mkdir(parents=True, exist_ok=True)
python_lines = ["import numpy as np, torch, jax, cupy as cp, warp as wp, scipy"]
cxx_lines = []
for number in range(int(sys.argv[4])):
    python_lines += [
        f"def f{number}(a: torch.Tensor, b, c: np.ndarray, n: int):",
        *statements(True, 3, "  "),
    ]
    cxx_lines += [
        f"int f{number}(at::Tensor a, float *b, Thing c, int n) {{ int i, j;",
        *statements(False, 3, "  "),
        "}",
    ]
(output / "nonsense.py").write_text("\n".join(python_lines) + "\n")
(output / "nonsense.cu").write_text("\n".join(cxx_lines) + "\n")
