import re

from publish.source.duration import duration_of
from publish.source.pages import read_pages


def minutes(page):
    return [int(number) for number in re.findall(r"\d+", duration_of(page))]


def test_a_pencil_adds_time_for_derivations_and_no_time_is_given_twice():
    chapters = [page for page in read_pages() if page.chapter]
    for page in chapters:
        reading, *with_a_pencil = minutes(page)
        assert all(0 < reading < longer for longer in with_a_pencil)
    typed = next(page for page in chapters if page.name == "16_probabilistic")
    before = minutes(typed)[-1]
    cells = typed.notebook.cells
    cells[:] = [cell for cell in cells if 'derive("""' not in cell.source]
    assert minutes(typed)[-1] < before
