"""The workbook is brought up to date, and nothing that a reader typed is lost."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from toolbox.refresh import RECORD, refresh


def write(path, *sources):
    nbformat.write(new_notebook(cells=[*map(new_code_cell, sources)]), path)


def sources(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def run(path):
    """As Shift+Enter through the whole notebook leaves it."""
    notebook = nbformat.read(path, 4)
    notebook.cells[0].outputs = [new_output("stream", text="1")]
    notebook.cells.append(new_code_cell())
    notebook.metadata["language_info"] = {"name": "python", "version": "3.13"}
    nbformat.write(notebook, path)


@pytest.fixture
def folders(tmp_path):
    fresh, own = tmp_path / "fresh", tmp_path / "workbook"
    fresh.mkdir()
    for name in "a", "b":
        write(fresh / f"{name}.ipynb", "first")
    (fresh / "old.whl").write_text("library")
    refresh(fresh, own)
    return fresh, own


def test_an_untouched_notebook_is_refreshed_beside_a_changed_one(folders):
    fresh, own = folders
    write(own / "a.ipynb", "mine")
    run(own / "b.ipynb")
    for edition in "second", "third":
        for name in "a", "b":
            write(fresh / f"{name}.ipynb", edition)
        assert refresh(fresh, own) == ([own / "b.ipynb"], [own / "a.ipynb"])
        assert [sources(own / "a.ipynb"), sources(own / "b.ipynb")] == [
            ["mine"],
            [edition],
        ]


def test_without_a_new_edition_nothing_is_written_or_said(folders):
    write(folders[1] / "a.ipynb", "mine")
    run(folders[1] / "b.ipynb")
    assert refresh(*folders) == ([], [])


def test_a_renamed_notebook_stays_and_comes_again(folders):
    fresh, own = folders
    (own / "a.ipynb").rename(own / "mine.ipynb")
    assert refresh(fresh, own) == ([own / "a.ipynb"], [])
    assert (own / "mine.ipynb").exists()


def test_what_the_book_has_dropped_goes_unless_it_was_changed(folders):
    fresh, own = folders
    write(own / "a.ipynb", "mine")
    for path in fresh.iterdir():
        path.unlink()
    refresh(fresh, own)
    assert {path.name for path in own.iterdir()} == {"a.ipynb", RECORD}


@pytest.mark.parametrize("damage", [None, "", "{"])
def test_damage_to_the_record_or_to_a_notebook_costs_no_work(damage, folders):
    fresh, own = folders
    write(own / "a.ipynb", "mine")
    (own / "b.ipynb").write_text("half saved")
    (own / RECORD).unlink() if damage is None else (own / RECORD).write_text(damage)
    refresh(fresh, own)
    assert sources(own / "a.ipynb") == ["mine"]
    assert (own / "b.ipynb").read_text() == "half saved"


def test_folders_within_are_refreshed_too(folders):
    fresh, own = folders
    (fresh / "release").mkdir()
    for text in "first", "second":
        (fresh / "release/task.txt").write_text(text)
        refresh(fresh, own)
        assert (own / "release/task.txt").read_text() == text
