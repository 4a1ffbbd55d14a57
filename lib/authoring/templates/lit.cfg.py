"""The lit suite that `seamscan rules test` makes of a folder of rules."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import lit.formats  # type: ignore[import-not-found]

if TYPE_CHECKING:
    # lit defines both before it runs this file.
    config: Any = None
    lit_config: Any = None

given = lit_config.params
scratch = Path(__file__).parent

config.name = "rules"
# seamscan names each test, so lit need not look for any.
config.standalone_tests = True
config.test_source_root = given["rules"]
config.test_exec_root = str(scratch / "output")
# A test that has no RUN line of its own is held against its `expected-` comments.
config.test_format = lit.formats.ShTest(
    execute_external=True,
    preamble_commands=['grep -q \'RUN[:]\' "%s" || %seamscan rules verify --rules %{rules} "%s"'],
)
config.substitutions += [
    ("%seamscan", shlex.quote(given["seamscan"])),
    ("%{rules}", shlex.quote(given["rules"])),
]
config.environment["PATH"] = os.pathsep.join(
    [str(Path(given["seamscan"]).parent), given["tools"], os.environ.get("PATH", os.defpath)]
)
config.environment["XDG_CACHE_HOME"] = str(scratch / "cache")
