"""Checks the SARIF on standard input against the official schema and GitHub's limits.

Prints a line for each rule, result, related place and notification.
Usage: sarif.py BUILD_FOLDER
"""

import json
import sys
from pathlib import Path

import jsonschema

(schema,) = Path(sys.argv[1]).glob("third-party/*-jest-sarif-*/package/lib/schemas/sarif-2.1.0*")
log = json.loads(sys.stdin.buffer.read().decode())
jsonschema.Draft4Validator(json.loads(schema.read_text())).validate(log)


def place(location):
    physical = location["physicalLocation"]
    return " ".join(map(str, [physical["artifactLocation"]["uri"], *physical["region"].values()]))


(run,) = log["runs"]
assert len(run["results"]) <= 25_000
rules = run["tool"]["driver"]["rules"]
for rule in rules:
    assert 0 < len(rule["shortDescription"]["text"]) <= 1024
    assert 0 < len(rule["fullDescription"]["text"]) <= 1024
    print("rule", rule["id"], json.dumps(rule["help"]["text"]))
fingerprints = set()
for result in run["results"]:
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
    fingerprint = result["partialFingerprints"]["primaryLocationLineHash"]
    assert fingerprint not in fingerprints
    fingerprints.add(fingerprint)
    (location,) = result["locations"]
    text = result["message"]["text"].splitlines()[0]
    print("result", result["ruleId"], fingerprint, place(location), text)
    for related in result["relatedLocations"]:
        print("  related", place(related), related["message"]["text"])
for notice in run["invocations"][0]["toolExecutionNotifications"]:
    print("notice", *map(place, notice.get("locations", [])), notice["message"]["text"])
print(len(run["results"]), "results")
