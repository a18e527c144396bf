"""Times the checker as a reader meets it, in Chromium.

After `make checker`: python -m benchmarks.checker_in_browser [page ...]

It opens each page afresh, and in every derivation enters the first step doubled, which
is usually false, and then each of the book's lines.
"""

import json
import sys
from statistics import median, quantiles
from threading import Thread
from time import perf_counter

from playwright.sync_api import sync_playwright

from publish.site.serve import server_for
from tests.browsers import UNFOLD, launch_browser
from toolbox import ROOT

SITE = ROOT / "_build/html"
# From the key press until the verdict is typeset on the page.
ENTER = """(place, typed) => new Promise(resolve => {
    const box = place.querySelector("textarea");
    const status = place.querySelector("[role=status]");
    box.value = typed;
    const start = performance.now();
    box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
    new MutationObserver(() => setTimeout(() =>
        resolve([status.dataset.kind, (performance.now() - start) / 1000])
    )).observe(status, {childList: true});
})"""


def visit(page, times):
    for at, place in enumerate(page.locator("[data-panel]").all()):
        steps = json.loads(place.get_attribute("data-panel"))["steps"]
        start = perf_counter()
        place.locator("button").dispatch_event("click")
        place.locator("[data-checker=ready]").wait_for(
            state="attached", timeout=120_000
        )
        if at == 0:
            times.setdefault("ready", []).append(perf_counter() - start)
        lines = [step["typed"] for step in steps]
        for typed in [f"= 2 ({line[2:]})" for line in lines[:1]] + lines:
            kind, seconds = place.evaluate(ENTER, typed)
            times.setdefault(kind.replace("finished", "follows"), []).append(seconds)
            if seconds > 1 or typed in lines and kind not in ("follows", "finished"):
                print(f"  {seconds:.1f} s, {kind}: {typed}")


def main(names):
    times = {}
    server = server_for(SITE, 0)
    Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        for name in names:
            print(name)
            with browser.new_page() as page:
                page.goto(f"http://127.0.0.1:{server.server_port}/book/{name}.html")
                page.evaluate("MathJax.startup.promise")
                page.evaluate(UNFOLD)
                visit(page, times)
    sizes = json.loads((SITE / "practice/runtime/files.json").read_text())["sizes"]
    print(f"download: {sum(sizes.values()) / 1e6:.1f} MB")
    for kind, x in times.items():
        most = quantiles(x * 2, n=20, method="inclusive")[-1]
        spread = f"median {median(x):.2f} s, 95% {most:.2f}, max {max(x):.2f}"
        print(f"{kind}: {len(x)}, {spread}")


if __name__ == "__main__":
    main(sys.argv[1:] or sorted(x.stem for x in SITE.glob("practice/pages/*")))
