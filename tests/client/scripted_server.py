"""A real HTTP server on loopback that answers, or fails to, as its script says."""

import json
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

HANG_UP = "hang up"
CUT_SHORT = "cut short"
STALL = "stall"


def problem(status, code, headers=None, **more):
    return status, {"code": code, "detail": f"About {code}.", **more}, headers or {}


@dataclass
class Seen:
    method: str
    path: str
    headers: dict
    body: object
    at: float


class ScriptedServer:
    """Each step is a JSON answer, (status, body, headers) or a failure. The last one repeats."""

    def __init__(self, *script, port=0):
        self.script = list(script)
        self.seen = []
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.owner = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        owner = self.server.owner
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        is_form = "urlencoded" in self.headers.get("Content-Type", "")
        body = dict(parse_qsl(sent.decode())) if is_form else json.loads(sent) if sent else None
        step = owner.script.pop(0) if len(owner.script) > 1 else owner.script[0]
        owner.seen.append(Seen(self.command, self.path, dict(self.headers), body, time.monotonic()))
        if step == STALL:
            owner.closing.wait()
        elif step == CUT_SHORT:
            self._send(200, b'{"id": ', {"Content-Length": "100"})
        elif step != HANG_UP:
            status, answer, headers = step if isinstance(step, tuple) else (200, step, {})
            data = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
            self._send(status, data, {"Content-Length": str(len(data)), **headers})

    do_GET = do_POST = do_PUT = do_DELETE = answer  # noqa: N815

    def _send(self, status, data, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
