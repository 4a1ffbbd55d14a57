"""Drives `seamscan lsp` as an editor would. Each test has a project and a server of its own."""

import os
import random
import signal
import unittest
from pathlib import Path

from lsp_client import Client

TESTS = Path(__file__).parent.parent
PAIRS = (TESTS / "Inputs/pairs.py").read_text()
PAIRS_CXX = (TESTS / "Inputs/pairs.cpp").read_text()
RULE = """\
id: acme-probe
pattern: spatial-neighbors
message: probes <b>one</b> [at](a) time
python: '((call function: (identifier) @f) @seam (#eq? @f "probe"))'
cxx: 'callExpr(callee(functionDecl(hasName("probe")))).bind("seam")'
"""


def span(first, start, last, end):
    return {"start": {"line": first, "character": start}, "end": {"line": last, "character": end}}


def codes(diagnostics):
    return [d["code"].removeprefix("seamscan-") for d in diagnostics if "code" in d]


class Editing(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.id().split(".")[-1] + " é#").resolve()
        (self.root / "rules").mkdir(parents=True)
        self.save("rules/probe.yaml", RULE)
        self.save(".seamscan.yaml", "rules: [rules]\n")

    def save(self, name, text):
        # In one step, since the server may look at any moment.
        (self.root / ".next").write_text(text)
        (self.root / ".next").replace(self.root / name)

    def uri(self, name):
        return (self.root / name).as_uri()

    def serve(self, *flags, **capabilities):
        self.client = client = Client(["seamscan", "lsp", *flags])
        self.addCleanup(lambda: self.assertEqual(client.stop(), 0))
        return client.start(self.root, **capabilities)

    def open(self, name, text, until=lambda _: True):
        self.version = self.client.open(self.uri(name), text)
        return self.shown(name, until)

    def edit(self, name, *changes):
        self.version = self.client.change(self.uri(name), *changes)
        return self.shown(name)

    def shown(self, name, until=lambda _: True):
        return self.client.diagnostics(self.uri(name), self.version, until)

    def ask(self, method, name, **params):
        params["textDocument"] = {"uri": self.uri(name)}
        return self.client.ask("textDocument/" + method, params)["result"]

    def suppress(self, name, text):
        (found,) = self.open(name, text)
        (action,) = self.ask("codeAction", name, range=found["range"], context={"diagnostics": []})
        (edit,) = action["edit"]["changes"][self.uri(name)]
        self.assertEqual(self.edit(name, {"range": edit["range"], "text": edit["newText"]}), [])
        return edit["newText"]

    def test_columns_in_each_encoding(self):
        for offered, start in [([], 9), (["utf-8", "utf-16"], 12), (["x", "utf-32"], 8)]:
            self.serve(general={"positionEncodings": offered})
            (found,) = self.open("a.py", '# coding: latin-1\r\nx="é😀"; probe(1)\r\n')
            self.assertEqual(found["range"], span(1, start, 1, start + 8))
            change = {"range": span(1, start + 6, 1, start + 7), "text": "123"}
            (found,) = self.edit("a.py", change)
            self.assertEqual(found["range"], span(1, start, 1, start + 10))

    def test_byte_order_mark_and_lone_returns(self):
        self.serve()
        found = self.open("a.py", "\ufeffprobe(1)\r\rprobe(2)")
        self.assertEqual([d["range"] for d in found], [span(0, 1, 0, 9), span(2, 0, 2, 8)])

    def test_hover_waits_for_the_edit_and_shows_text_as_text(self):
        self.serve()
        self.client.open(self.uri("a.py"), "x = 1\nprobe(1)\n")
        text = self.ask("hover", "a.py", position={"line": 1, "character": 2})["contents"]["value"]
        self.assertIn(r"probes \<b>one\</b> \[at](a) time", text)
        self.assertIn("Gate F", text)
        self.assertIsNone(self.ask("hover", "a.py", position={"line": 0, "character": 0}))

    def test_the_action_suppresses(self):
        self.serve()
        comment = "# seamscan: ignore[acme-probe]"
        self.assertEqual(self.suppress("a.py", "if x:\r\n\tprobe(1)\r\n"), f"\t{comment}\r\n")
        self.assertEqual(self.suppress("b.py", "x = 1 + \\\n    probe(1)\n"), f"{comment}\n")
        self.assertIn("// NOLINTNEXTLINE(seamscan-spatial-neigh", self.suppress("c.cu", PAIRS_CXX))
        crowded = "int probe();\nint f() {\n// NOLINTNEXTLINE(other)\nreturn probe();\n}\n"
        self.assertEqual(self.suppress("d.cpp", crowded), "/* NOLINT(seamscan-acme-probe) */ ")

    def test_idle_comment(self):
        self.serve()
        (found,) = self.open("a.py", "x = 1  # seamscan: ignore[launch-loop]\n", bool)
        self.assertIn("suppresses nothing", found["message"])

    def test_hazard(self):
        self.serve()
        kernel = "__global__ void k() {\n if (threadIdx.x < 5)\n  __syncthreads();\n}\n"
        self.assertIn("cuda-divergent-barrier", self.suppress("k.cu", kernel))

    def test_facts_of_other_files(self):
        far = "def gap(a, b):\n    return 0\n"
        near = "import math\ndef gap(a, b):\n    return math.dist(a, b)\n"
        caller = (
            "from metric import gap\n"
            "def count(points, r):\n"
            "    return sum(gap(p, q) < r for p in points for q in points)\n"
        )
        self.save("metric.py", near)
        self.serve()
        matches = lambda found: "spatial-neighbors" in codes(found)  # noqa: E731
        self.open("a.py", caller, matches)
        # An unsaved buffer stands in for its file, until it is closed.
        self.client.open(self.uri("metric.py"), far)
        self.client.unclaimed.clear()
        self.shown("a.py", lambda found: not matches(found))
        self.client.notify(
            "textDocument/didClose", {"textDocument": {"uri": self.uri("metric.py")}}
        )
        self.shown("a.py", matches)
        self.client.diagnostics(self.uri("metric.py"), None, lambda found: found == [])
        self.save("metric.py", far)
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.shown("a.py", lambda found: not matches(found))

    def test_a_large_project_ends_with_the_facts_of_all_its_files(self):
        self.save("bulk.py", ("x = [" + "1, " * 1000 + "]\n") * 250)
        self.save("metric.py", "import math\ndef gap(a, b):\n    return math.dist(a, b)\n")
        self.serve(window={"workDoneProgress": True})
        self.open("a.py", "probe(1)\n")
        self.client.wait(lambda m: m.get("params", {}).get("value", {}).get("kind") == "end")
        self.assertEqual(codes(self.edit("a.py", {"text": "probe(2)\n"})), ["acme-probe"])
        # No earlier result read the file that this imports.
        caller = (
            "from metric import gap\n"
            "def count(points, r):\n"
            "    return sum(gap(p, q) < r for p in points for q in points)\n"
        )
        self.version = self.client.change(self.uri("a.py"), {"text": caller})
        self.shown("a.py", lambda found: "spatial-neighbors" in codes(found))
        self.assertEqual(codes(self.edit("a.py", {"text": "\n" + caller})), ["spatial-neighbors"])

    def test_configuration_is_reloaded(self):
        self.save("a.py", "")
        self.serve()
        self.open("a.py", "probe(1)\n", bool)
        self.save("rules/probe.yaml", RULE.replace("acme-probe", "acme-other"))
        self.shown("a.py", lambda found: codes(found) == ["acme-other"])
        # A broken file is shown, and the last good one stays in force.
        self.save(".seamscan.yaml", "rules: [rules]\nexclde: [a.py]\n")
        (fault,) = self.client.diagnostics(self.uri(".seamscan.yaml"), None)
        self.assertEqual(fault["range"]["start"]["line"], 1)
        self.assertEqual(codes(self.edit("a.py", {"text": "probe(2)\n"})), ["acme-other"])
        self.save(".seamscan.yaml", "rules: [rules]\nexclude: [a.py]\n")
        self.assertEqual(self.client.diagnostics(self.uri(".seamscan.yaml"), None), [])
        self.shown("a.py", lambda found: found == [])

    def test_broken_configuration_from_the_start(self):
        self.save(".seamscan.yaml", "rules: [absent]\n")
        self.serve()
        self.assertEqual(codes(self.open("a.py", PAIRS)), ["spatial-neighbors"])
        self.client.wait(lambda m: m.get("method") == "window/showMessage")

    def test_buffers_outside_any_project(self):
        self.serve()
        for uri in ["untitled:Untitled-1", (self.root.parent / "no/such/folder/a").as_uri()]:
            found = self.client.diagnostics(uri, self.client.open(uri, PAIRS, "python"))
            self.assertEqual(codes(found), ["spatial-neighbors"])

    def test_half_typed_code(self):
        self.serve()
        chance = random.Random(1)
        for name, text in [("a.py", PAIRS), ("a.cpp", PAIRS_CXX)]:
            self.open(name, "")
            for _ in range(15):
                self.edit(name, {"text": text[: chance.randrange(len(text))]})
            self.assertEqual(codes(self.edit(name, {"text": text})), ["spatial-neighbors"])
        found = self.edit("a.py", {"text": PAIRS + "def unfinished(\n"})
        self.assertEqual([d["severity"] for d in found], [2, 4])
        (found,) = self.edit("a.py", {"text": "x = " + "[" * 100_000})
        self.assertIn("not analysed", found["message"])

    def test_a_parser_that_dies_or_hangs(self):
        self.serve("--isolated", "--file-timeout", "3")
        self.open("a.cpp", "")
        server = self.client.server.pid
        children = Path(f"/proc/{server}/task/{server}/children")
        self.client.ask("textDocument/hover", {})
        for child in map(int, children.read_text().split()):
            try:  # noqa: SIM105
                os.kill(child, signal.SIGSEGV)
            except ProcessLookupError:
                pass
        self.edit("a.cpp", {"text": ""})
        (found,) = self.edit("a.cpp", {"text": (TESTS / "Inputs/endless.cpp").read_text()})
        self.assertIn("not analysed: the parser exceeded", found["message"])
        self.assertEqual(codes(self.edit("a.cpp", {"text": PAIRS_CXX})), ["spatial-neighbors"])

    def test_malformed_messages(self):
        self.serve()
        client = self.client

        def refusal():
            return client.wait(lambda m: "error" in m)["error"]["code"]

        for body in [b"{", b"", b'"\xff"', b"[" * 1_000_000]:
            client.frame(body)
            self.assertEqual(refusal(), -32700)
        for body in [b"[]", b"7", b'{"id": 1, "method": 3}']:
            client.frame(body)
            self.assertEqual(refusal(), -32600)
        client.write(b"noise\r\n\r\nContent-Length: x\r\n\r\nContent-Length: -1\r\n\r\n")
        client.write(b"Content-Length: 99999999999\r\n\r\nContent-Length: 12\r\n\r\n{}")
        self.assertEqual(client.ask("no/such")["error"]["code"], -32601)
        self.assertEqual(client.ask("textDocument/hover", 3)["error"]["code"], -32602)
        for method in ["didOpen", "didChange", "didClose", "didSave"]:
            for params in [None, [], {"textDocument": {"uri": 5}}, {"textDocument": {"uri": "x"}}]:
                client.notify("textDocument/" + method, params)
        self.open("a.py", PAIRS)
        wrong = [{}, 3, {"text": "(", "range": span(3, 0, 1, 0)}, {"text": "(", "range": {}}]
        past_the_end = {"text": "\n", "range": span(999, 0, 999, 7)}
        self.assertEqual(codes(self.edit("a.py", *wrong, past_the_end)), ["spatial-neighbors"])


class Lifetime(unittest.TestCase):
    def test_requests_before_initialize_and_the_end_of_input(self):
        client = Client(["seamscan", "lsp", "--stdio"])
        self.assertEqual(client.ask("shutdown")["error"]["code"], -32002)
        client.server.stdin.close()
        self.assertEqual(client.server.wait(), 1)


unittest.main(warnings="ignore")
