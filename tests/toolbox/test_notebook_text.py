import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from toolbox import notebook_text


def as_text(tmp_path, capsys, picture):
    data = {"text/plain": "42", "image/png": picture}
    cell = new_code_cell("6 * 7", outputs=[new_output("display_data", data)])
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "page.ipynb")
    notebook_text.main(tmp_path / "page.ipynb")
    return capsys.readouterr().out


def test_code_and_text_are_shown_and_a_picture_only_as_changed(tmp_path, capsys):
    one, other = (as_text(tmp_path, capsys, letter * 4000) for letter in "AB")
    assert "6 * 7" in one and "42" in one and len(one) < 200
    assert one != other


def test_a_conflict_is_shown_as_it_is(tmp_path, capsys):
    (tmp_path / "page.ipynb").write_text("<<<<<<< ours")
    notebook_text.main(tmp_path / "page.ipynb")
    assert capsys.readouterr().out == "<<<<<<< ours"
