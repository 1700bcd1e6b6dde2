import re
from pathlib import Path

import pytest
from flask import Flask

from tachiai_web import page

STATIC = Path(page.__file__).with_name("static")


@pytest.fixture
def client():
    app = Flask(__name__, static_folder=None)
    app.register_blueprint(page.blueprint)
    return app.test_client()


def test_the_page_may_use_only_its_own_origin_and_no_inline_code(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    sources = {name: rest for name, *rest in map(str.split, policy.split(";"))}
    assert sources["default-src"] == sources["frame-ancestors"] == ["'none'"]
    assert sources.pop("require-trusted-types-for") == ["'script'"]
    assert {source for allowed in sources.values() for source in allowed} == {"'none'", "'self'"}


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/", "text/html"),
        ("/static/main.js", "text/javascript"),
        ("/static/styles/base.css", "text/css"),
        ("/static/words/it.json", "application/json"),
        ("/static/icon.svg", "image/svg+xml"),
    ],
)
def test_a_file_has_its_type_and_is_revalidated(client, path, media_type):
    first = client.get(path)
    assert (first.mimetype, first.headers["Cache-Control"]) == (media_type, "no-cache")
    assert client.get(path, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("name", ["missing.js", "../page.py", "%2e%2e/page.py", "core", "a%00.js"])
def test_nothing_but_the_static_files_is_served(client, name):
    assert client.get(f"/static/{name}").status_code == 404


def test_every_script_and_style_is_loaded_and_none_is_missing():
    index = (STATIC / "index.html").read_text()
    waiting = [STATIC / name for name in re.findall(r'"/static/(.+?\.(?:js|css))"', index)]
    loaded = set()
    while waiting:
        if (path := waiting.pop().resolve()) not in loaded:
            loaded.add(path)
            imported = re.findall(r'from "(.+?)";', path.read_text(encoding="utf-8"))
            waiting += [path.parent / name for name in imported]
    assert loaded == {
        path.resolve() for path in STATIC.rglob("*") if path.suffix in (".js", ".css")
    }
