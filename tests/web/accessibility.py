"""What makes a screen hard to use."""

from importlib.resources import files

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
FINDINGS = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] }))
  .violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`))
"""
SMALL_PRINT = """() => [...document.querySelectorAll("body *")]
  .filter((it) => it.checkVisibility() && [...it.childNodes].some((node) => node.data?.trim()))
  .filter((it) => parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1) < 11.5)
  .map((it) => it.outerHTML.slice(0, 120))
"""
# The colour scheme changes nothing but colours.
COLOURS_ONLY = {"runOnly": ["color-contrast", "link-in-text-block"]}


def faults_on(visitor):
    """Returns any sideways scroll, small print and findings of axe, in light and in dark."""
    found = ["It scrolls sideways."] if visitor.sideways_scroll() else []
    found += [f"Tiny: {text}" for text in visitor.page.evaluate(SMALL_PRINT)]
    if not visitor.page.evaluate("'axe' in window"):
        visitor.page.evaluate(AXE)
    for scheme, options in (("light", {}), ("dark", COLOURS_ONLY)):
        visitor.page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}: {finding}" for finding in visitor.page.evaluate(FINDINGS, options)]
    return found
