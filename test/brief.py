"""Checks the JSON report on standard input against its schema, and prints it in brief.

The published schema lets later releases add members. Here a member that it lacks is an error, so
that the schema stays complete.
"""

import json
import sys
from pathlib import Path

import jsonschema

SCHEMA = Path(__file__).parent.parent / "docs/schema/seamscan-v1.json"


def close(schema):
    if isinstance(schema, dict):
        if "properties" in schema and schema is not PLACE:
            schema["unevaluatedProperties"] = False
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            close(part)


def place(entry):
    path = json.dumps(entry["path"], ensure_ascii=False)[1:-1]
    if "cell" in entry:
        return f"{path}:cell {entry['cell']}:{entry['cell_line']}"
    return f"{path}:{entry['line']}" if "line" in entry else path


schema = json.loads(SCHEMA.read_text())
PLACE = schema["$defs"]["place"]
close(schema)
report = json.loads(sys.stdin.buffer.read().decode())
jsonschema.Draft202012Validator(schema).validate(report)

for seam in report["seams"]:
    print("seam", place(seam), seam["function"], ",".join(seam["patterns"]), seam["state"])
for hazard in report["hazards"]:
    print("hazard", place(hazard), hazard["check"], hazard["confidence"])
coverage = report["coverage"]
for kind in ("partial", "failed", "skipped"):
    for entry in coverage[kind]:
        count = f" ({entry['files']})" if "files" in entry else ""
        print(kind, place(entry) + ":", entry["reason"] + count)
print(f"{coverage['analysed']} of {coverage['files']} files:", report["state"])
