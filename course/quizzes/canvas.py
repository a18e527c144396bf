"""A QTI 1.2 package for Canvas: question banks, and a quiz that draws from each.

Only one kind of Canvas question has a tolerance, and it has one box. So each part of a
family gets a bank of its own. That kind also counts every listed answer as right, so
the slips go in the comment on a wrong answer.

The elements are those that Canvas exports (lib/cc/qti), which its importer reads back
(gems/plugins/qti_exporter).
"""

import hashlib
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from course.files import zipped
from course.problems import Problem
from course.problems.model import letter
from course.quizzes.canvas_items import fields, item
from course.quizzes.elements import document, element

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def package(title: str, banks: Sequence[Sequence[Sequence[Problem]]]) -> bytes:
    """`banks` holds, for each part of each family, the problems to ask it of."""
    quiz = _identifier(title, banks)
    files = {}
    groups: list[Element] = []
    points = 0
    for parts in banks:
        for place, problems in enumerate(parts):
            bank = f"{quiz}_{len(groups) + 1}"
            name = f"{problems[0].title} {letter(place)}"
            marks = problems[0].parts[place].marks
            heading = fields(bank_title=f"{title}: {len(groups) + 1:02} {name}")
            items = [
                item(f"{bank}_{variant + 1}", problem, place, variant)
                for variant, problem in enumerate(problems)
            ]
            files[bank] = _qti(element("objectbank", heading, *items, ident=bank))
            groups.append(_group(name, bank, marks))
            points += marks
    section = element("section", *groups, ident="root_section")
    files[quiz] = _qti(element("assessment", section, ident=quiz, title=title))

    contents = {"imsmanifest.xml": _manifest(quiz, list(files))}
    contents |= {_path(identifier): files[identifier] for identifier in files}
    contents[_settings_path(quiz)] = _settings(quiz, title, points)
    return zipped(contents)


def _identifier(title: str, banks: Sequence[Sequence[Sequence[Problem]]]) -> str:
    """Canvas overwrites whatever it has imported under the same identifier."""
    content = [title]
    for parts in banks:
        content += [problem.fingerprint for problems in parts for problem in problems]
    return "q" + hashlib.sha256(" ".join(content).encode()).hexdigest()[:24]


def _path(identifier: str) -> str:
    return f"{identifier}/{identifier}.xml"


def _settings_path(quiz: str) -> str:
    return f"{quiz}/assessment_meta.xml"


def _qti(content: Element) -> bytes:
    return document(element("questestinterop", content, xmlns=QTI))


def _group(name: str, bank: str, marks: int) -> Element:
    selection = element(
        "selection",
        element("sourcebank_ref", bank),
        element("selection_number", 1),
        element("selection_extension", element("points_per_item", marks)),
    )
    ordering = element("selection_ordering", selection)
    return element("section", ordering, ident=f"{bank}_group", title=name)


def _settings(quiz: str, title: str, points: int) -> bytes:
    settings = [
        element("title", title),
        element("quiz_type", "assignment"),
        element("points_possible", points),
        element("shuffle_answers", "false"),
        element("available", "false"),  # the lecturer publishes it
    ]
    return document(element("quiz", *settings, identifier=quiz, xmlns=CANVAS))


def _manifest(quiz: str, identifiers: list[str]) -> bytes:
    resources = []
    for identifier in identifiers:
        file = element("file", href=_path(identifier))
        resource = element(
            "resource", file, identifier=identifier, type="imsqti_xmlv1p2"
        )
        if identifier == quiz:
            resource.append(element("dependency", identifierref=f"{quiz}_settings"))
        resources.append(resource)
    settings = element(
        "resource",
        element("file", href=_settings_path(quiz)),
        identifier=f"{quiz}_settings",
        type=SETTINGS_TYPE,
        href=_settings_path(quiz),
    )
    schema = element("schema", "IMS Content"), element("schemaversion", "1.1.3")
    manifest = element(
        "manifest",
        element("metadata", *schema),
        element("organizations"),
        element("resources", *resources, settings),
        identifier=f"{quiz}_manifest",
        xmlns=PACKAGE,
    )
    return document(manifest)
