"""The page and the reports use nothing that our oldest browsers lack."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
#: What a browser can do without.
OPTIONAL = (
    "api.Navigator.share",  # The page looks for it first.
    "api.Notification",  # The page looks for it first.
    "css.properties.cursor.",  # A phone has none.
    "css.properties.forced-color-adjust",  # Only Safari lacks it, and it forces no colours.
    "css.properties.text-wrap",  # It only evens out a heading's lines.
    "css.selectors.-",  # Each browser's own name for a part of a progress bar.
    # These only improve a printed report.
    "css.properties.break-after.avoid",
    "css.properties.content-visibility",
    "css.selectors.details-content",
)
PLANTED = {
    "planted.js": "AbortSignal.any([]); new Set().union(new Set()); /(?<=a)b/.test('');"
    "export const shown = (it) => it.checkVisibility(); requestIdleCallback(shown);",
    "planted.css": "a { color: light-dark(red, blue); height: 1lh; & b { top: 0 } }"
    "@media (width < 1px) { :popover-open { --tint: color-mix(in srgb, red, blue) } }",
}


@pytest.mark.slow
def test_only_planted_and_optional_features_are_too_new(tmp_path):
    if not os.environ.get("CI") and not (shutil.which("node") and (ROOT / "node_modules").exists()):
        pytest.skip("no Node, or its packages are not installed")
    sources = [
        path
        for folder in ("clients/web", "games", "lab", "services", "shared")
        for path in (ROOT / folder).rglob("*")
        # The sandbox's own JavaScript runs in QuickJS, and never in a browser.
        if not path.is_relative_to(ROOT / "lab/tachiai_lab/sandbox")
    ]
    pages = [path.read_text() for path in sources if path.suffix == ".html"]
    inline = "".join(re.findall(r"<style>(.*?)</style>", "".join(pages), re.DOTALL))
    written = PLANTED | {"reports.css": re.sub(r"\{[{%].*?[%}]\}", "", inline)}
    for name, text in written.items():
        (tmp_path / name).write_text(text)
    files = [
        path for path in (*sources, *tmp_path.iterdir()) if path.suffix in (".js", ".ts", ".css")
    ]

    said = subprocess.check_output(
        ["node", ROOT / "tests/javascript/browsers.mjs", *files], text=True
    )

    lacking = [line for line in said.splitlines() if not line.startswith(OPTIONAL)]
    assert [line for line in lacking if "planted." not in line] == []
    assert {line.split()[0].rpartition(".")[2] for line in lacking} == {
        *("any_static", "union", "lookbehind_assertion", "checkVisibility", "requestIdleCallback"),
        *("light-dark", "lh", "nesting", "range_syntax", "popover-open", "color-mix"),
    }
