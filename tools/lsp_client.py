"""A small language client, for the server's tests and its benchmark."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Json = Any
# Only a server that is stuck takes this long.
PATIENCE_SECONDS = 120


class Client:
    def __init__(self, command: Sequence[str | Path]) -> None:
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        # What has arrived, and no `wait` has taken.
        self.unclaimed: list[Json] = []
        self._arrivals: queue.Queue[Json] = queue.Queue()
        self._count = 0
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        stream = self.server.stdout
        assert stream
        try:
            while header := stream.readline():
                stream.readline()
                body = stream.read(int(header.removeprefix(b"Content-Length:")))
                self._arrivals.put(json.loads(body.decode()))
        finally:
            self._arrivals.put(None)

    def write(self, data: bytes) -> None:
        assert self.server.stdin
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def frame(self, body: bytes) -> None:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method: str, params: Json = None, **more: Json) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.frame(json.dumps(message).encode())

    def wait(self, wanted: Callable[[Json], bool]) -> Json:
        """Takes the first message that is wanted."""
        at = 0
        while True:
            if at == len(self.unclaimed):
                message = self._arrivals.get(timeout=PATIENCE_SECONDS)
                if message is None:
                    raise EOFError(f"the server ended, after {self.unclaimed[-3:]}")
                self.unclaimed.append(message)
            if wanted(self.unclaimed[at]):
                return self.unclaimed.pop(at)
            at += 1

    def ask(self, method: str, params: Json = None) -> Json:
        """Returns the whole response."""
        self._count += 1
        self.notify(method, params, id=self._count)
        return self.wait(lambda m: m.get("id") == self._count)

    def start(self, root: Path | None, **capabilities: Json) -> Json:
        params = {"rootUri": root and root.as_uri(), "capabilities": capabilities}
        result = self.ask("initialize", params)["result"]
        self.notify("initialized", {})
        return result["capabilities"]

    def stop(self) -> int:
        self.ask("shutdown")
        self.notify("exit")
        return self.server.wait(PATIENCE_SECONDS)

    def open(self, uri: str, text: str, language: str = "") -> int:
        """Returns the version, which is new to this client."""
        self._count += 1
        document = {"uri": uri, "languageId": language, "version": self._count, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return self._count

    def change(self, uri: str, *changes: Json) -> int:
        self._count += 1
        document = {"uri": uri, "version": self._count}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        return self._count

    def diagnostics(
        self, uri: str, version: int | None, until: Callable[[Json], Any] = lambda _: True
    ) -> Json:
        """Waits for those of that version which satisfy `until`."""

        def wanted(message: Json) -> bool:
            params = message.get("params", {})
            return (
                message.get("method") == "textDocument/publishDiagnostics"
                and (params["uri"], params.get("version")) == (uri, version)
                and bool(until(params["diagnostics"]))
            )

        return self.wait(wanted)["params"]["diagnostics"]
