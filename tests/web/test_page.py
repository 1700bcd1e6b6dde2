import gzip
import posixpath
import re
import shutil
from pathlib import Path

import httpx
import pytest
from flask import Flask

from tachiai_shared.games.registry import GAMES
from tachiai_web import files, page

STATIC = files.STATIC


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
        ("/static/ui/base.css", "text/css"),
        ("/static/words/it.json", "application/json"),
        ("/static/icon.svg", "image/svg+xml"),
    ],
)
def test_a_file_has_its_type_and_is_zipped_and_revalidated(client, path, media_type):
    plain, zipped = client.get(path), client.get(path, headers={"Accept-Encoding": "gzip"})
    assert (plain.mimetype, plain.headers["Cache-Control"]) == (media_type, "no-cache")
    assert (zipped.content_encoding, gzip.decompress(zipped.data)) == ("gzip", plain.data)
    assert client.get(path, headers={"If-None-Match": plain.headers["ETag"]}).status_code == 304


def script_of(client):
    return re.search(r'<script type="module" src="(.+?)"', client.get("/").text)[1]


def test_a_browser_may_keep_only_the_files_of_the_edition_that_it_asked_for(
    client, tmp_path, monkeypatch
):
    before, tag = script_of(client), client.get("/").headers["ETag"]
    assert "immutable" in client.get(before).headers["Cache-Control"]
    shutil.copytree(STATIC, tmp_path, dirs_exist_ok=True)
    (tmp_path / "core" / "time.js").write_text("// Upgraded.")
    monkeypatch.setattr(files, "STATIC", tmp_path)
    monkeypatch.setattr(page, "_read", page._read.__wrapped__)
    assert script_of(client) != before
    stale = client.get(before, headers={"If-None-Match": tag})
    assert (stale.status_code, stale.headers["Cache-Control"]) == (200, "no-cache")


def test_a_first_visit_gets_its_styles_and_its_words_in_one_request_each(visit):
    visitor = visit()
    visitor.sees("Play a bot")
    fetched = visitor.page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
    joined = [Path(url).name for url in fetched if url.endswith((".css", ".json"))]
    assert joined == ["main.css", "en.json"]


def test_a_second_visit_asks_for_none_of_the_files_again(server, visit):
    def files_served():
        metrics = httpx.get(f"{server.url}/metrics", trust_env=False).text
        return float(re.search(r'requests_total{.*"/static/.*"200"} (.*)', metrics)[1])

    visitor = visit()
    visitor.sees("Play a bot")
    visitor.page.goto("about:blank")
    before = files_served()
    visitor.open("").sees("Play a bot")
    assert files_served() == before


@pytest.mark.parametrize(
    "name", ["missing.js", "@x", "@x/../page.py", "../page.py", "%2e%2e/page.py", "core", "a%00.js"]
)
def test_nothing_but_the_static_files_is_served(client, name):
    assert client.get(f"/static/{name}").status_code == 404


def test_every_script_and_style_is_loaded_and_none_is_missing():
    served = files.page_files()
    index = served["index.html"].decode()
    waiting, loaded = re.findall(r'"/static/(.+?\.js)"', index), set()
    assert waiting == ["main.js", *(f"games/{id}/game.js" for id in GAMES)]
    while waiting:
        if (name := waiting.pop()) not in loaded:
            loaded.add(name)
            imported = re.findall(
                r'(?:from |(?:await|=>) import\()"(.+?)"[;)]', served[name].decode()
            )
            waiting += [posixpath.normpath(f"{name}/../{each}") for each in imported]
    styles = {name for name in served if name.endswith(".css")}
    loaded |= {name for name in styles if served[name] in served["main.css"]}
    assert loaded == {name for name in served if name.endswith((".js", ".css"))}
