import pytest

from tests.course.marking.classroom import NAME, SOURCE, Classroom


@pytest.fixture
def room(course):
    """A class that has been set two functions, for 10 marks."""
    (course.folder / "assignments").mkdir()
    (course.folder / "assignments" / f"{NAME}.py").write_text(SOURCE)
    return Classroom(course, NAME)


@pytest.fixture
def mark(room, run):
    def mark(*words):
        run("mark", NAME, *map(str, words))
        return room.scores()

    return mark
