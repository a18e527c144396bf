import pytest

from course.__main__ import command_line
from course.folder import SETTINGS, create, read

SEED = "0123456789abcdef" * 4


@pytest.fixture
def course(tmp_path):
    """A new course, but with a seed that is known."""
    made = create(tmp_path / "my course", "Statistics")
    settings = made.folder / SETTINGS
    settings.write_text(settings.read_text().replace(made.seed, SEED))
    return read(made.folder)


@pytest.fixture
def run(course):
    """Run a command on that course, as it would be typed after FOLDER."""

    def run(command, *words, folder=course.folder):
        typed = command_line().parse_args([command, str(folder), *words])
        typed.run(typed)

    return run
