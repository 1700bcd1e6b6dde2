"""What a designer does on the lab's screens."""

import re

#: Runs have a low priority, so on a busy machine they are the last to be served.
BOTS_MS = 600_000


def download(visitor, label):
    with visitor.page.expect_download() as saving:
        visitor.link(label).or_(visitor.button(label)).click()
    return saving.value.path().read_bytes()


def upload(visitor, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.find("input[type=file]").set_input_files(file)


def unfold(visitor, *summaries):
    for summary in summaries:
        visitor.find("details:not([open]) > summary", has_text=summary).click()


def start(visitor, label):
    """Presses the button that starts a run. Returns the request's body and the run's path."""
    with visitor.page.expect_response(
        lambda it: it.request.method == "POST" and it.url.endswith("/v1/simulations")
    ) as posting:
        visitor.button(label).click()
    id = posting.value.json()["id"]
    visitor.page.wait_for_url(re.compile(f"/{id}$"))
    return posting.value.request.post_data_json, f"/v1/simulations/{id}"
