"""Notes are checked on the scratchpad, and travel in a link as text."""

from playwright.sync_api import expect

from tests.publish.site.slow.test_pages import TEX_ERRORS
from tests.publish.site.slow.visits import (
    ONE_TRIAL_BOOK,
    assert_suits_everyone,
    press,
    visiting,
)

pytestmark = ONE_TRIAL_BOOK

MARKUP = r"<img src=x id=typed> \(\href{https://book.invalid}{a}\) $\href{b}{c}$"
QUESTION = f"""\
z: vector k
U: matrix d x k
given UᵀU = I
name <b id=typed>a length</b>
|U z|^2
? = z' U' U z
  = z'z  # {MARKUP}"""


def status_of(page):
    return page.locator("article [role=status]")


def check(page, notes, verdict):
    page.get_by_label("Your notes").fill(notes)
    page.keyboard.press("Control+Enter")
    expect(status_of(page)).to_contain_text(verdict)


def copied(page, title):
    press(page, f"Copy: {title}")
    return page.evaluate("navigator.clipboard.readText()")


def test_examples_are_checked_and_own_notes_are_kept(browser, trial):
    with visiting(browser, trial, "scratchpad") as (page, _):
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        check(page, "a: number\na + a = 2 a)", "cannot be read")
        check(page, "a: number\na + a = 2 a", "Checked")
        assert r"\begin{" in copied(page, "LaTeX of the derivation")
        page.get_by_label("Your notes").fill("a: number\na + a = 3 a")
        expect(page.locator(".derivation")).to_have_count(0)
        expect(status_of(page)).to_be_empty()

        for example in (
            page.get_by_role("group", name="Examples").locator("button").all()
        ):
            example.click()
            if "false" in example.inner_text():
                expect(status_of(page)).to_contain_text("This is false.")
                expect(status_of(page).locator("pre")).to_contain_text("A =")
            else:
                expect(status_of(page)).to_contain_text("Checked")
                expect(page.locator(".derivation mjx-container").first).to_be_visible()
                assert page.evaluate(TEX_ERRORS) == []
        assert_suits_everyone(page)
        press(page, "Show another attempt")
        page.reload()
        expect(page.get_by_label("Your notes")).to_have_value("a: number\na + a = 3 a")


def test_a_link_sets_a_question_and_carries_only_text(browser, trial):
    with visiting(browser, trial, "scratchpad") as (page, requests):
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        check(page, QUESTION, "Checked")
        for_students = copied(page, "Link for students, with the lines hidden")
        for_colleagues = copied(page, "Link to these notes")
        page.get_by_label("Your notes").fill("a: number")

        page.goto(for_students)
        blank = page.get_by_label("Hidden line 1")
        expect(blank).to_be_visible()
        expect(page.locator(".derivation")).to_contain_text("<img src=x id=typed>")
        assert page.locator("#typed, .derivation [href]").count() == 0
        assert "z' U' U z" not in page.content()
        for typed, verdict in [
            ("2 z'z", "This is false."),
            ("z'z", "repeats"),
            ("tr(U z z' U')", "Correct."),
        ]:
            blank.fill(typed)
            blank.press("Enter")
            expect(status_of(page)).to_contain_text(verdict)
        assert_suits_everyone(page)

        page.goto(for_colleagues[:-9])
        expect(status_of(page)).to_contain_text("damaged")
        expect(page.get_by_label("Your notes")).to_have_value("a: number")
        page.goto(for_colleagues)
        expect(page.get_by_label("Your notes")).to_have_value(QUESTION)
        press(page, "Show another attempt")
        expect(page.get_by_label("Your notes")).to_have_value("a: number")
        assert not [x for x in requests if "notes=" in x.url.partition("#")[0]]


def test_from_a_file_it_says_why_it_cannot_check(browser, trial):
    with browser.new_page() as page:
        page.goto((trial / "scratchpad.html").as_uri())
        check(page, "a: number\na + a = 2 a", "make serve")
