"""A lecturer's course folder, and the private seed from which all its work is drawn.

course.toml      the title and the seed
problems/        the lecturer's own families, if any
papers/NAME/     what `sheet` writes
quizzes/NAME/    what `quiz` writes

marking/release.py and marking/mark.py list what assignments add to it.
"""

import hmac
import json
import os
import re
import secrets
import tomllib
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from course.errors import CourseError
from toolbox import ROOT

SETTINGS = "course.toml"
FORMAT = 2  # a folder of format 1 has no settings, and holds a marker of its own
TEMPLATE = """\
format = {format}
title = {title}

# Keep this secret, and keep a copy. With it and the book, anyone can draw your exams.
# Without it, nobody can draw the same ones again.
seed = "{seed}"

# The font for any letters in a title that are not Latin: its name, or that of its file.
font = "{font}"
"""
WINDOWS_DEVICE = r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?"
DEFAULT_TITLE = "Principal Component Analysis"
DEFAULT_FONT = "DejaVuSerif.ttf"


@dataclass(frozen=True)
class Course:
    folder: Path
    title: str
    font: str
    seed: str = field(repr=False)

    def seed_for(self, *purpose: str) -> str:
        """A seed that reveals neither the course's, nor any other made from that."""
        message = json.dumps(purpose).encode()
        return hmac.new(self.seed.encode(), message, "sha256").hexdigest()


def create(folder: Path, title: str | None) -> Course:
    title = one_line(title or DEFAULT_TITLE, "The title")
    if (folder / SETTINGS).exists():
        raise CourseError(f"{folder} is a course already. Its seed is left as it was.")
    is_in_clone = folder.resolve().is_relative_to(ROOT)
    if is_in_clone and folder.is_dir() and any(folder.iterdir()):
        raise CourseError(
            f"{folder} is among the book's own files, where a seed might be published. "
            "Choose a new folder, such as ../my-course."
        )
    folder.mkdir(parents=True, exist_ok=True)
    if is_in_clone:
        (folder / ".gitignore").write_text("*\n")
    settings = TEMPLATE.format(
        format=FORMAT,
        title=json.dumps(title, ensure_ascii=False),
        seed=secrets.token_hex(32),
        font=DEFAULT_FONT,
    )
    with open(folder / SETTINGS, "x", encoding="utf-8", opener=_for_owner) as file:
        file.write(settings)
    (folder / "problems").mkdir(exist_ok=True)
    return read(folder)


def read(folder: Path) -> Course:
    path = folder / SETTINGS
    if not path.is_file():
        raise CourseError(
            f"{folder.absolute()} is not a course: it has no {SETTINGS}. "
            f'To start one, run: python -m course new "{folder}"'
        )
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise CourseError(f"{path} is not TOML, saved as UTF-8: {error}") from None
    if settings.get("format") != FORMAT:
        raise CourseError(
            f"{path} does not say format = {FORMAT}, which this version of the book "
            "reads. If a later version made it, update your clone."
        )
    if unknown := settings.keys() - {"format", "title", "seed", "font"}:
        raise CourseError(f"{path} has no setting called {min(unknown)}.")
    seed = settings.get("seed")
    if not isinstance(seed, str) or not re.fullmatch(r"[0-9a-f]{64}", seed):
        raise CourseError(
            f"The seed in {path} is not the 64 characters that `new` wrote, and a "
            "shorter one could be guessed. Put it back from your copy."
        )
    title = one_line(settings.get("title", DEFAULT_TITLE), f"The title in {path}")
    font = settings.get("font", DEFAULT_FONT)
    if not isinstance(font, str) or not re.fullmatch(r"[\w .+-]+", font):
        raise CourseError(f"The font in {path} must be a font's name, and is {font!r}.")
    return Course(folder, title, font, seed)


def one_line(text: object, owner: str) -> str:
    """What a lecturer typed, without stray spaces. TeX and XML can hold all of it."""
    line = " ".join(text.split()) if isinstance(text, str) else ""
    kinds = {unicodedata.category(character) for character in line}
    if not 0 < len(line) <= 150 or kinds & {"Cc", "Cs", "Cn"}:
        raise CourseError(f"{owner} must be 1 to 150 printable characters: {text!r}.")
    return unicodedata.normalize("NFC", line)


def file_name(typed: str) -> str:
    """The NAME of a paper or a quiz, which names its files on any system."""
    name = unicodedata.normalize("NFC", typed)
    is_plain = len(name) <= 50 and re.fullmatch(r"\w+([ .-]\w+)*", name)
    if not is_plain or re.fullmatch(WINDOWS_DEVICE, name):
        raise CourseError(
            f"{typed!r} will name files, so it must be at most 50 letters and digits, "
            "with a space, dot, hyphen or underscore between words, and no name that "
            "Windows reserves. The heading can be anything: give it with --title."
        )
    return name


def _for_owner(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
