import pytest

from publish.teaching import write_material


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """What `make course` writes."""
    folder = tmp_path_factory.mktemp("built") / "course"
    write_material(folder)
    return folder
