"""The baseline: a bare Flask route that echoes its body, under the services' gunicorn settings."""

import sys
from wsgiref.types import WSGIApplication

from tachiai_operating.http_server import listen, run_gunicorn


def load() -> WSGIApplication:
    from flask import Flask, Response, request

    app = Flask("echo")

    @app.route("/<path:_path>", methods=["GET", "POST"])
    def echo(_path: str) -> Response:
        return Response(request.get_data(), content_type="application/json")

    return app


if __name__ == "__main__":
    run_gunicorn(load, listen("127.0.0.1", int(sys.argv[1])))
