"""A stand-in for the matchmaker's two exports, for sizes and faults that a real one cannot give."""

import threading
from contextlib import contextmanager
from functools import cache
from itertools import islice

import orjson
from werkzeug import Request, Response
from werkzeug.serving import make_server

from tests.bots.reviewing import random_record

COMMENT = "Too many draws"
_played = cache(lambda: random_record(ruleset="standard"))


def real_record(number=0, bots=(False, False), seconds=2.0, comment=None):
    """A match of `standard`, as the matchmaker exports it."""
    record = _played()
    feedback = {"feedback": {"fun": 4, "comment": comment}} if comment else {}
    players = [
        {"name": f"player-{seat}", "bot": bot, "seconds": [seconds] * 10} | feedback
        for seat, bot in enumerate(bots)
    ]
    return record | {"id": f"m_{number}", "players": players}


class Exports:
    def __init__(self):
        #: By ruleset's name for the real matches, and by game for the public export.
        self.records = {}
        self.status = 200
        #: Each request's `Authorization`, and its body or query.
        self.asked = []

    def __call__(self, environ, start_response):
        request = Request(environ)
        asked = request.get_json(silent=True) or request.args.to_dict()
        self.asked.append((request.headers.get("Authorization"), asked))
        found = self.records.get(asked.get("ruleset", asked.get("game")), ())
        lines = (orjson.dumps(it) + b"\n" for it in islice(found, asked.get("limit")))
        body = lines if self.status == 200 else '{"detail": "Refused."}'
        return Response(body, self.status)(environ, start_response)


@contextmanager
def serving_exports():
    exports = Exports()
    server = make_server("127.0.0.1", 0, exports, threaded=True)
    exports.url = f"http://127.0.0.1:{server.port}"
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    try:
        yield exports
    finally:
        server.shutdown()
        thread.join()
