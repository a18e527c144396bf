"""Runs axe-core on an open page."""

import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

# Most of a page's elements are the letters of formulas, and the coloured words of code.
# For speed, a formula gives way to its text, and a listing does unless it has a colour
# that no other has shown.
RUN = """async (within) => {
    for (const change of document.getAnimations()) {
        if (change instanceof CSSTransition) change.finish();
    }
    const each = (selector) => [...document.querySelectorAll(selector)];
    const colours = new Set();
    const addsNoColour = (listing) => {
        const known = colours.size;
        for (const word of listing.children) colours.add(word.className);
        return colours.size === known;
    };
    const listings = each(".highlight pre").filter(x => x.checkVisibility());
    const formulas = each("mjx-math, mjx-assistive-mml");
    const parts = [...formulas, ...listings.filter(addsNoColour)].map(part => ({
        part,
        children: [...part.childNodes],
        style: part.style.cssText,
        box: part.matches("mjx-math") && part.getBoundingClientRect(),
    }));
    for (const { part, box } of parts) {
        part.replaceChildren(part.textContent);
        if (box) part.style.cssText = `width: ${box.width}px; height: ${box.height}px`;
    }
    // Those that run by default and are serious or critical, and WCAG 2.2's own.
    const rules = axe.getRules().map(rule => axe.utils.getRule(rule.ruleId))
        .filter(rule => !["minor", "moderate"].includes(rule.impact))
        .filter(rule => rule.enabled !== false || rule.id === "target-size")
        .filter(rule => !rule.tags.some(tag => /experimental|deprecated/.test(tag)))
        .map(rule => rule.id);
    const options = { runOnly: rules, resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run(within, options);
    for (const { part, children, style } of parts) {
        part.replaceChildren(...children);
        part.style.cssText = style;
    }
    return violations.flatMap(({ id, nodes }) => nodes.map(
        node => `axe: ${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));
}"""


@cache
def axe_source():
    """The version that axe/package-lock.json pins."""
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(Path(__file__).with_name("axe"), f"{scratch}/axe")
        fetch = [shutil.which("npm"), "ci", "--ignore-scripts", "--no-audit"]
        subprocess.run(fetch, cwd=folder, check=True, capture_output=True)
        return Path(folder, "node_modules/axe-core/axe.min.js").read_text("utf-8")


def serious_faults(page, within="html"):
    """What axe-core rates as serious or critical."""
    if not page.evaluate("Boolean(window.axe)"):
        page.add_script_tag(content=axe_source())
    return page.evaluate(RUN, within)
