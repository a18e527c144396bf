"""Drive the built chapters' figures, and compare what they show with NumPy."""

import base64
import json

import numpy as np
import pytest

from pcalib import pca


class Figure:
    """One interactive figure on an open page, as a reader meets it."""

    def __init__(self, page, name):
        self.page = page
        self.root = page.locator(f'[data-figure="{name}"]').first
        assert self.root.count() == 1, f"{page.url} lacks the figure {name}"
        self.data = json.loads(self.root.locator("script").text_content())
        self.picture = self.root.locator(".stage > svg")
        self.knobs = self.root.locator(".handle")

    def text(self, name):
        return self.root.locator(f'[data-reading="{name}"]').inner_text()

    def number(self, name):
        return float(self.text(name).replace("−", "-").rstrip("°%"))

    def assert_shows(self, name, expected):
        assert_rounds_to(self.text(name), expected)

    def slider(self, name):
        return self.root.locator(f'input[name="{name}"]')

    def press(self, label):
        self.root.get_by_role("button", name=label, exact=True).click()

    def position(self, element, across=0.5, down=0.5):
        element.evaluate(
            "e => e.scrollIntoView({block: 'center', behavior: 'instant'})"
        )
        box = element.bounding_box()
        return np.array(
            [box["x"] + across * box["width"], box["y"] + down * box["height"]]
        )

    def drag(self, device, start, shift):
        path = np.linspace(start, start + shift, 6).tolist()
        if device == "mouse":
            self.page.mouse.move(*path[0])
            self.page.mouse.down()
            self.page.mouse.move(*path[-1], steps=5)
            self.page.mouse.up()
            return
        # Playwright's own touchscreen can only tap.
        screen = self.page.context.new_cdp_session(self.page)
        for step, (x, y) in enumerate(path):
            kind = "touchMove" if step else "touchStart"
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def operate(self, device, name, grip=None, shift=(-60, 25)):
        """Change a slider's value: by its keys, or by dragging it or `grip`."""
        before = self.text(name)
        if device == "keyboard":
            for _ in range(7):
                self.slider(name).press("ArrowRight")
        elif grip is None:
            self.drag(device, self.position(self.slider(name), across=0.6), (50, 0))
        else:
            self.drag(device, self.position(grip), shift)
        assert self.text(name) != before, f"the {device} did not change {name}"


def assert_rounds_to(text, expected):
    digits = text.replace("−", "-").strip("°%() ")
    last_place = 10.0 ** -len(digits.partition(".")[2])
    assert float(digits) == pytest.approx(expected, abs=0.51 * last_place)


def unit(degrees):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


@pytest.fixture(params=[390, 1280])
def open_figure(request, browser, site):
    viewport = {"width": request.param, "height": 900}
    context = browser.new_context(viewport=viewport, has_touch=True)
    # The figures hold no formulas, and typesetting is most of a page's time.
    context.route("**/tex-chtml.js*", lambda route: route.abort())
    page, errors = context.new_page(), []
    page.set_default_timeout(60_000)

    def open_figure(chapter, name):
        (path,) = site.glob(f"book/{chapter:02}_*.html")
        page.goto(path.as_uri())
        page.evaluate("async () => { await document.fonts.ready }")
        page.on("pageerror", lambda error: errors.append(error))
        figure = Figure(page, name)
        box = figure.root.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= viewport["width"]
        assert figure.root.evaluate("e => e.scrollWidth <= e.clientWidth")
        assert figure.root.get_attribute("aria-label")
        return figure

    yield open_figure
    context.close()
    assert errors == []


DEVICES = ["keyboard", "mouse", "touch"]


def test_turning_line(open_figure):
    figure = open_figure(1, "turning_line")
    X = np.array(figure.data["points"])
    S = np.cov(X.T)
    for device in DEVICES:
        figure.slider("angle").fill("45")
        figure.operate(device, "angle", figure.knobs)
        u = unit(figure.number("angle"))
        figure.assert_shows("kept", u @ S @ u)
        figure.assert_shows("lost", np.trace(S) - u @ S @ u)
        figure.assert_shows("total", np.trace(S))

    figure.press("Best line")
    figure.assert_shows("kept", pca(X).variances[0])
    figure.assert_shows("lost", pca(X).variances[1])


def test_redundancy(open_figure):
    figure = open_figure(2, "redundancy")

    def check():
        r = figure.number("correlation")
        X = np.array(figure.data["points"]) @ [[1, r], [0, np.sqrt(1 - r**2)]]
        for (i, j), entry in np.ndenumerate(np.cov(X.T)):
            figure.assert_shows(f"s{i + 1}{j + 1}", entry)
        figure.assert_shows("predicted", 100 * np.corrcoef(X.T)[0, 1] ** 2)
        dots = figure.picture.locator("circle").evaluate_all(
            "dots => dots.map(d => [d.cx.baseVal.value, -d.cy.baseVal.value])"
        )
        figure.assert_shows("correlation", np.corrcoef(np.transpose(dots))[0, 1])

    for device in DEVICES:
        figure.slider("correlation").fill("-0.5")
        figure.operate(device, "correlation")
        check()
    correlations = []
    for label in ["Low", "Medium", "High"]:
        figure.press(label)
        check()
        correlations.append(figure.number("correlation"))
    assert np.all(np.diff(correlations) > 0)


def test_level_curves(open_figure):
    figure = open_figure(4, "level_curves")
    S = np.array(figure.data["S"])
    for text, entry in zip(figure.text("S").split(), S.flat, strict=True):
        assert_rounds_to(text, entry)
    for device in DEVICES:
        figure.slider("angle").fill("50")
        figure.operate(device, "angle", figure.knobs)
        angle = figure.number("angle")
        u, tangent = unit(angle), unit(angle + 90)
        figure.assert_shows("level", u @ S @ u)
        figure.assert_shows("slope", 2 * tangent @ S @ u)
        shown = figure.text("gradient").split(",")
        for text, entry in zip(shown, 2 * S @ u, strict=True):
            assert_rounds_to(text, entry)
        is_stationary = np.isclose(tangent @ S @ u, 0)
        assert figure.text("meeting") == ("touch" if is_stationary else "cross")

    for label, level in zip(["Minimum", "Maximum"], np.linalg.eigvalsh(S), strict=True):
        figure.press(label)
        figure.assert_shows("level", level)
        figure.assert_shows("slope", 0)
        assert figure.text("meeting") == "touch"


def test_three_lines(open_figure):
    figure = open_figure(10, "three_lines")
    X = np.array(figure.data["points"])

    def check(X):
        x, y = X.T
        (y_on_x, _), (vertical,), *_ = np.polyfit(x, y, 1, full=True)
        (x_on_y, _), (horizontal,), *_ = np.polyfit(y, x, 1, full=True)
        fit = pca(X)
        run, rise = fit.axes[:, 0]
        for label, slope, squares in [
            ("Vertical", y_on_x, vertical),
            ("Horizontal", 1 / x_on_y, horizontal),
            ("Perpendicular", rise / run, (len(X) - 1) * fit.variances[1]),
        ]:
            figure.press(label)
            figure.assert_shows(label.lower(), slope)
            figure.assert_shows("squares", squares)

    check(X)
    lowest = int(np.argmin(X[:, 1]))
    knob = figure.knobs.nth(lowest)
    for device in DEVICES:
        if device == "keyboard":
            for _ in range(5):
                knob.press("ArrowUp")
        else:
            figure.drag(device, figure.position(knob), (0, -70))
        where = knob.get_attribute("aria-label").split("(")[1].split(")")[0]
        moved = X.copy()
        moved[lowest] = [float(v) for v in where.replace("−", "-").split(",")]
        assert moved[lowest, 1] > X[lowest, 1] + 0.05 * np.ptp(X, axis=0).max()
        check(moved)
        figure.press("Put the points back")
    check(X)


def test_turning_cloud(open_figure):
    figure = open_figure(10, "turning_cloud")
    X = np.array(figure.data["points"])
    S, variances = np.cov(X.T), pca(X).variances
    figure.assert_shows("kept", variances[:2].sum())
    figure.assert_shows("lost", variances[2])
    for device in DEVICES:
        figure.slider("turn").fill("20")
        figure.operate(device, "turn", figure.picture, shift=(-90, 10))
        level, rise = unit(figure.number("tilt"))
        eye = np.array([*level * unit(figure.number("turn")), rise])
        figure.assert_shows("seen", np.trace(S) - eye @ S @ eye)

    figure.press("Face on")
    figure.assert_shows("seen", variances[0] + variances[1])
    figure.press("Edge on")
    figure.assert_shows("seen", variances[0] + variances[2])


def test_reconstructions(open_figure):
    figure = open_figure(12, "reconstructions")
    X, mean = np.array(figure.data["originals"]), np.array(figure.data["mean"])
    stored = [np.frombuffer(base64.b64decode(a), np.int8) for a in figure.data["axes"]]
    Q = np.transpose(stored) / np.linalg.norm(stored, axis=1)
    for device in DEVICES:
        figure.slider("k").fill("0")
        figure.operate(device, "k")
        k = int(figure.number("k"))
        rebuilt = mean + (X - mean) @ Q[:, :k] @ Q[:, :k].T
        figure.assert_shows("kept", 100 * sum(figure.data["explained"][:k]))
        figure.assert_shows("error", np.sqrt(np.mean((X - rebuilt) ** 2)))

        row = figure.root.get_by_role("img", name="Reconstructions", exact=True)
        painted = row.locator("canvas").evaluate_all(
            """all => all.map(c =>
                 [...c.getContext('2d').getImageData(0, 0, c.width, c.height).data])"""
        )
        greys = np.clip(255 * (rebuilt - X.min()) / np.ptp(X), 0, 255)
        np.testing.assert_allclose(np.array(painted)[:, ::4], greys, atol=0.51)


def test_two_copies_on_a_page_are_independent(open_figure):
    figure = open_figure(1, "turning_line")
    source = figure.page.evaluate(
        """() => {
          const root = document.querySelector('[data-figure="turning_line"]');
          const copy = root.cloneNode(false);
          copy.append(root.querySelector("script").cloneNode(true));
          copy.insertAdjacentHTML("beforeend", '<p class="fallback"></p>');
          root.after(copy);
          return root.parentNode.querySelector(":scope > script").textContent;
        }"""
    )
    figure.page.add_script_tag(content=source)
    before = figure.text("kept")
    copy = figure.page.locator('[data-figure="turning_line"]').nth(1)
    copy.get_by_role("button", name="Best line").click()
    assert copy.locator('[data-reading="kept"]').inner_text() != before
    assert figure.text("kept") == before
    assert figure.root.locator(".stage").count() == 1
