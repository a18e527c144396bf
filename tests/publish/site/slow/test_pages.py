"""Every built page reads properly, offline, on a phone and on a desktop."""

import gzip
import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect
from sphinx_external_toc.parsing import parse_toc_yaml

from publish.site.reading.own_pages import OWN_PAGES
from tests.browsers import UNFOLD
from tests.paths import ROOT
from tests.publish.site.slow.accessibility import serious_faults
from tests.publish.site.slow.visits import DESKTOP, PHONE, choose_colours

CONTENTS = parse_toc_yaml(ROOT / "_toc.yml")
PAGES = [*CONTENTS, "genindex", "search", *(page.name for page in OWN_PAGES)]

FIRST_VISIT = 850_000  # bytes, compressed, images aside

RAW_TEX = r"\\[a-zA-Z]{2,}|\\[(\[]|\$\$|\$[^\s$\d][^$\n]*(?<!\s)\$"
RAW_MYST = r":::|```|\{(?:ref|numref|doc|eq|term|prf:\w+|cite[:\w]*)\}|^\([\w:-]+\)="
RAW_MARKUP = re.compile(f"{RAW_TEX}|{RAW_MYST}", re.MULTILINE)
FILE_NAME = re.compile(r"\.(png|jpe?g|svg|gif|webp)$", re.IGNORECASE)

SETTLE = """async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    for (const image of document.images) image.loading = "eager";
    await Promise.all([...document.images].map(image => image.complete
        || new Promise(done => { image.onload = image.onerror = done; })));
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
}"""

PROSE = """() => {
    const copy = document.body.cloneNode(true);
    copy.querySelectorAll("script, style, pre, code, mjx-container")
        .forEach(part => part.remove());
    return copy.textContent;
}"""

# MathJax sets an undefined macro in red, without calling it an error.
TEX_ERRORS = """() => [...window.MathJax?.startup?.document?.math ?? []]
    .filter(item => item.typesetRoot.querySelector(
        "mjx-merror, mjx-mtext[style*='color: red']"))
    .map(item => item.math)"""

# For each formula that outgrows a box around it: can the reader reach the rest?
WIDE_FORMULAS = """() => [...window.MathJax?.startup?.document?.math ?? []]
    .flatMap(item => {
        const formula = item.typesetRoot.querySelector("mjx-math");
        if (!formula?.checkVisibility()) return [];
        const ink = formula.getBoundingClientRect();
        for (let box = item.typesetRoot; box; box = box.parentElement) {
            const style = getComputedStyle(box);
            if (style.overflowX === "visible" || style.display === "inline") continue;
            const edge = box.getBoundingClientRect();
            const lostLeft = edge.left - ink.left > 2;
            const excess = Math.round(ink.right - edge.right);
            if (!lostLeft && excess <= 2) continue;
            const scrolls = !lostLeft && ["auto", "scroll"].includes(style.overflowX);
            const isMarked = style.backgroundImage.includes("svg");
            return [{tex: item.math, scrolls, isMarked}];
        }
        return [];
    })"""

# The theme's own boxes scroll too, which feels the same as the page scrolling.
SIDEWAYS = """() => Math.max(...[...document.querySelectorAll(
    "html, .bd-article-container, article")]
    .map(box => box.scrollWidth - box.clientWidth))"""

IMAGES = """() => [...document.images].map(image => ({
    source: image.getAttribute("src").slice(0, 80),
    alt: image.alt.trim(),
    loaded: image.naturalWidth > 0,
    stretch: image.naturalWidth / image.naturalHeight
        / (image.clientWidth / image.clientHeight),
}))"""

# A box that scrolls is a stop too, which is right only if there is more to see.
FORMULA_STOPS = """() => [...document.querySelectorAll(".math, .line, mjx-container")]
    .filter(box => !box.matches(".scrolls, [tabindex='-1']"))
    .filter(box => (box.focus({preventScroll: true}), document.activeElement === box))
    .map(box => box.textContent)"""

BUTTON_NAMES = """() => [...document.querySelectorAll("button, summary")]
    .filter(button => button.checkVisibility({visibilityProperty: true}))
    .map(button => (button.ariaLabel ?? button.innerText).trim())"""

SOLUTIONS = """() => [...document.querySelectorAll(".solution")].map(solution => ({
    title: solution.firstElementChild.textContent,
    isMarked: [...solution.querySelectorAll(".cell_output")]
        .some(output => /^\\s*Correct/.test(output.innerText)),
    hasCodeFirst: [...solution.querySelectorAll(".cell:has(.derivation)")].some(x => {
        const [code, maths] = [".cell_input", ".derivation"]
            .map(part => x.querySelector(part).getBoundingClientRect().top);
        return code < maths;
    }),
}))"""

# Whatever code stands between the opening words and a figure that they run into.
PARTING_CODE = """() => {
    let cell = document.querySelector("article > section > .cell"), code = [];
    for (; cell?.matches(".cell"); cell = cell.nextElementSibling) {
        if (cell.querySelector("figure")) return code;
        if (cell.querySelector(":scope > .cell_input")) code.push(cell.innerText);
    }
    return [];
}"""

IS_IN_VIEW = """part => {
    const box = part.getClientRects()[0];
    const y = box.top + Math.min(box.height / 2, 10);
    return part.contains(document.elementFromPoint(box.left + 3, y));
}"""


@contextmanager
def opened(browser, where, width, colour_scheme="light", unfolded=True):
    """Yield the typeset page at a path or address, and a live list of its faults."""
    address = where.as_uri() if isinstance(where, Path) else where
    home = (
        "file:"
        if address.startswith("file:")
        else f"http://{urlsplit(address).netloc}/"
    )
    faults = []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def note_failure(request):
        if request.url.startswith("file:") and "ABORTED" not in request.failure:
            faults.append(f"missing file: {request.url}")

    def note_response(response):
        if response.status >= 400:
            faults.append(f"missing file: {response.url}")

    with browser.new_context(
        viewport={"width": width, "height": 900},
        color_scheme=colour_scheme,
        reduced_motion="reduce",
    ) as context:
        context.route(re.compile(rf"^(?!{re.escape(home)}|data:|blob:)"), refuse)
        page = context.new_page()
        page.on("requestfailed", note_failure)
        page.on("response", note_response)
        page.on("pageerror", lambda x: faults.append(f"page error: {x.message}"))
        page.goto(address)
        if unfolded:
            page.evaluate(UNFOLD)
        page.evaluate(SETTLE)
        yield page, faults


def layout_faults(page):
    for tex in page.evaluate(TEX_ERRORS):
        yield f"TeX error: {tex}"
    prose = page.evaluate(PROSE)
    for match in RAW_MARKUP.finditer(prose):
        yield f"raw markup: {prose[max(match.start() - 30, 0) : match.end() + 30]!r}"
    if (excess := page.evaluate(SIDEWAYS)) > 1:
        yield f"sideways scroll: {excess} px"
    for formula in page.evaluate(WIDE_FORMULAS):
        if not formula["scrolls"]:
            yield f"clipped formula: {formula['tex']}"
        elif not formula["isMarked"]:
            yield f"no sign of scrolling: {formula['tex']}"
    for image in page.evaluate(IMAGES):
        if not image["alt"] or FILE_NAME.search(image["alt"]):
            yield f"no alt text: {image['source']}"
        if not image["loaded"]:
            yield f"broken image: {image['source']}"
        elif abs(image["stretch"] - 1) > 0.02:
            yield f"stretched image: {image['source']}"


def reading_faults(page):
    for formula in page.evaluate(FORMULA_STOPS):
        yield f"Tab stop: {formula}"
    for name in page.evaluate(BUTTON_NAMES):
        if not name or name.startswith("Toggle"):
            yield f"unexplained button: {name!r}"
    for solution in page.evaluate(SOLUTIONS):
        if solution["isMarked"]:
            yield f"marked without an answer: {solution['title']}"
        if solution["hasCodeFirst"]:
            yield f"code before the mathematics: {solution['title']}"
    for code in page.evaluate(PARTING_CODE):
        yield f"code before the opening figure: {code}"


@cache
def compressed_size(path):
    return len(gzip.compress(path.read_bytes(), 6))


def weight(page):
    """Of all that a page has loaded, apart from its images."""
    addresses = {x.url for x in page.requests() if x.url.startswith("file:")}
    files = {Path(url2pathname(urlsplit(address).path)) for address in addresses}
    assert {".html", ".css", ".js"} <= {file.suffix for file in files}
    return sum(compressed_size(x) for x in files if x.suffix not in (".png", ".ico"))


def menu_faults(page):
    """Tap the menu button, and try a link in the contents that it should reveal."""
    page.locator("button.primary-toggle:visible").first.click()
    if page.locator("dialog[open]").count():
        page.locator(".bd-docs-nav a:visible").first.click(trial=True)
        page.keyboard.press("Escape")
    else:
        yield "dead menu: its button does not reveal the contents"


def shown_faults(page):
    return [*layout_faults(page), *reading_faults(page), *serious_faults(page)]


def page_faults(browser, path):
    with opened(browser, path, PHONE) as (page, faults):
        return [*shown_faults(page), *menu_faults(page), *faults]


@pytest.mark.parametrize("name", PAGES)
def test_page_has_no_faults_on_a_light_phone_or_a_dark_desktop(browser, site, name):
    """In one visit, offline, since typesetting a page is most of the time."""
    with opened(browser, site / f"{name}.html", PHONE) as (page, faults):
        on_phone = [*shown_faults(page), *menu_faults(page)]
        page.set_viewport_size({"width": DESKTOP, "height": 900})
        choose_colours(page, "dark")
        page.evaluate(SETTLE)
        found = [*on_phone, *shown_faults(page), *faults]
        assert not found, "\n".join(found)
        assert weight(page) <= FIRST_VISIT


def test_front_door_leads_to_the_book(browser, site):
    with browser.new_page() as page:
        page.goto((site / "index.html").as_uri())
        page.wait_for_url((site / "book" / "index.html").as_uri())
        assert page.locator("article h1").is_visible()


def spoiled(site, folder, html):
    """Write a copy of the welcome page with `html` added to its text."""
    welcome = site / "book" / "index.html"
    text = welcome.read_text(encoding="utf-8")
    text = text.replace("<head>", f'<head><base href="{welcome.as_uri()}">', 1)
    if "tex-chtml.js" not in text:
        html += '<script defer src="../_static/mathjax/tex-chtml.js"></script>'
    path = folder / "spoiled.html"
    path.write_text(text.replace("</article>", html + "</article>"), encoding="utf-8")
    return path


LONG_SUM = " + ".join(["x"] * 40)
DOT = (
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>"
)
SOLUTION = '<div class="solution"><div class="cell">{}</div></div>'
SPOILERS = [
    # The request is refused inside the browser, and .invalid names no host.
    ("outside request", '<script src="https://book.invalid/script.js"></script>'),
    ("missing file", '<script src="absent.js"></script>'),
    ("page error", "<script>absent()</script>"),
    ("TeX error", r'<div class="math">\[x^1^2\]</div>'),
    ("TeX error", r'<div class="math">\[\absent x\]</div>'),
    ("raw markup", r'<p class="mathjax_ignore">\(x\)</p>'),
    ("raw markup", "<p>$x^2$</p>"),
    ("raw markup", "<p>:::{note}</p>"),
    ("raw markup", "<p>{ref}<code>label</code></p>"),
    ("sideways scroll", '<p style="width: 500px">wide</p>'),
    ("sideways scroll", '<details><p style="width: 500px">wide</p></details>'),
    ("clipped formula", rf'<div style="overflow: hidden">\[{LONG_SUM}\]</div>'),
    ("no alt text", f'<img src="{DOT}">'),
    ("no alt text", f'<img src="{DOT}" alt="../_images/3fa9.png">'),
    ("broken image", '<img src="absent.png" alt="A cloud of points">'),
    ("no sign of scrolling", rf'<div style="overflow: auto">\[{LONG_SUM}\]</div>'),
    ("stretched image", f'<img src="{DOT}" style="width: 90px; height: 9px">'),
    ("axe", '<p style="color: #bbb">Too faint to read</p>'),
    ("axe", '<input type="text">'),
    ("axe", r'<a href="#welcome" aria-hidden="true">\(x\)</a>'),
    ("Tab stop", r'<p><span class="math" tabindex="0">\(x\)</span></p>'),
    ("unexplained button", '<button aria-label="Toggle it">+</button>'),
    ("marked without an answer", SOLUTION.format('<p class="cell_output">Correct.')),
    (
        "code before the mathematics",
        SOLUTION.format('<p class="cell_input">a<p class="derivation">b'),
    ),
    (
        "code before the opening figure",
        "<script>document.querySelector('article .cell').insertAdjacentHTML("
        "'beforebegin', '<div class=cell><p class=cell_input>a</div>')</script>",
    ),
    (
        "dead menu",
        "<script>addEventListener('click', event => "
        "{ event.stopPropagation(); event.preventDefault(); }, true)</script>",
    ),
]


def batches(spoilers):
    """The fewest pages on which no two spoilers could be taken for each other."""
    pages = []
    for fault, html in spoilers:
        if all(fault in page for page in pages):
            pages.append({})
        next(page for page in pages if fault not in page)[fault] = html
    return pages


@pytest.mark.parametrize("batch", batches(SPOILERS), ids=len)
def test_each_check_can_fail(browser, site, tmp_path, batch):
    faults = page_faults(browser, spoiled(site, tmp_path, "".join(batch.values())))
    assert set(batch) <= {found.split(":")[0] for found in faults}


def test_wide_maths_scrolls_in_its_own_box(browser, site, tmp_path):
    html = rf'<div class="math">\[{LONG_SUM}\]</div>'
    html += rf'<p><span class="math">\({LONG_SUM}\)</span></p>'
    assert page_faults(browser, spoiled(site, tmp_path, html)) == []


def test_punctuation_is_tied_to_the_formula_before_it(browser, site):
    loose = """() => [...document.querySelectorAll("span.math")]
        .filter(formula => /^[.,;]/.test(formula.nextSibling?.data ?? ""))
        .map(formula => getComputedStyle(formula.parentNode).whiteSpace)"""
    with opened(browser, site / "book" / "01_first_look.html", PHONE) as (page, _):
        assert set(page.evaluate(loose)) == {"nowrap"}


def test_the_drawer_of_contents_leaves_the_chosen_section_in_view(browser, site):
    chapter = site / "book/03_maximum_variance.html"
    with opened(browser, chapter, PHONE, unfolded=False) as (page, _):
        page.get_by_role("button", name="Contents of this page").click()
        link = page.locator("dialog[open] a").nth(3)
        heading = page.locator(f"{link.get_attribute('href')} > :is(h2, h3)").first
        link.click()
        page.wait_for_selector("dialog[open]", state="detached")
        page.wait_for_function(IS_IN_VIEW, arg=heading.element_handle())


def test_nothing_floats_over_the_text(browser, site):
    floating = """() => [...document.querySelectorAll("body *")]
        .filter(x => getComputedStyle(x).position === "fixed" && x.checkVisibility())
        .map(x => [x.id, x.getBoundingClientRect()])
        .filter(([_, box]) => box.bottom > 60 && box.right > 0 && box.left < innerWidth)
        .filter(([_, box]) => box.width && box.height)"""
    with opened(browser, site / "book/index.html", PHONE) as (page, _):
        for distance in 3000, -500:
            page.mouse.wheel(0, distance)
            page.wait_for_timeout(300)
        assert page.evaluate(floating) == []


def test_the_keyboard_reaches_and_opens_a_solution(browser, site):
    chapter = site / "book/03_maximum_variance.html"
    with opened(browser, chapter, DESKTOP, unfolded=False) as (page, _):
        # The theme reviews its Tab stops a little after the formulas are set.
        expect(page.locator(".output[tabindex='0']:not(.scrolls)")).to_have_count(0)
        page.locator("article .downloads a").first.focus()
        button = page.get_by_role("button", name="Solution to Exercise 3.1")
        is_control = (
            "document.activeElement.matches('a, button, summary, input, .scrolls')"
        )
        while not button.evaluate("button => button === document.activeElement"):
            assert page.evaluate(is_control), page.evaluate(
                "document.activeElement.outerHTML.slice(0, 300)"
            )
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        assert button.get_attribute("aria-expanded") == "true"


def test_a_table_gives_its_formulas_room_on_a_phone(browser, site):
    with opened(browser, site / "book/toolkit.html", PHONE) as (page, _):
        assert page.locator("td .math").count()
        assert page.locator("td .math:is(.tight, .scrolls)").count() == 0


@pytest.mark.parametrize("name", [x for x in CONTENTS if re.match(r"book/\d", x)])
def test_an_exercise_that_is_derived_here_says_how(site, name):
    text = (site / f"{name}.html").read_text("utf-8")
    for part in text.split('<div class="exercise admonition"')[1:]:
        exercise = part.partition('<div class="solution')[0]
        has_panel = "data-panel=" in exercise
        assert ("To answer here" in exercise) == has_panel
        if "(Derive it" in exercise:
            assert has_panel or "data-boxes=" in exercise
