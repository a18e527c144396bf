"""What calamine does not tell: hidden rows, unsaved formulas, a sheet's reach.

It is read from the XML inside an xlsx or ods file. Rows and columns count from 0.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree
from zipfile import ZipFile

from pcalib.reading.cells import column_letters, column_position

Place = tuple[int, int]

# An xlsx sheet is searched as bytes: parsing it would take ten times as long.
TAG = rb"<(?:\w+:)?"
HIDDEN = rb"\s[^>]*\bhidden=\"(?:1|true)\"[^>]*>"
FORMULA = re.compile(
    TAG + rb"c\s([^>]*)>\s*"
    + TAG + rb"f\b(?:[^>]*/>|[^>]*>[^<]*<[^>]*>)\s*"
    + rb"(?:" + TAG + rb"v\b[^>/]*>([^<]*))?"
)  # fmt: skip
FILLED_CELL = re.compile(TAG + rb"c\s[^>]*?\br=\"([A-Z]+)(\d+)\"[^>/]*>(?!</)")
DIMENSION = re.compile(rb"dimension ref=\"\w+:([A-Z]+)(\d+)\"")
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class Markup:
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    unsaved: list[Place] = field(default_factory=list)
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    is_unread: bool = False


def of_sheet(archive: ZipFile | None, name: str) -> Markup:
    """Return a sheet's markup. That of the binary formats, xls and xlsb, is unread."""
    if archive and "xl/workbook.xml" in archive.namelist():
        return _of_xlsx(archive, name)
    if archive and "content.xml" in archive.namelist():
        return _of_ods(archive.read("content.xml"), name)
    return Markup(is_unread=True)


def _of_xlsx(archive: ZipFile, name: str) -> Markup:
    book = archive.read("xl/workbook.xml")
    xml, markup = archive.read(_part(archive, book, name)), Markup()
    _refuse_stray_cell(xml, name)
    if b"hidden=" in xml:
        for tag in re.findall(TAG + b"row" + HIDDEN, xml):
            markup.hidden_rows.append(_run(tag, b"r", b"r"))
        for tag in re.findall(TAG + b"col" + HIDDEN, xml):
            markup.hidden_columns.append(_run(tag, b"min", b"max"))
    if b"</f>" in xml or b":f>" in xml:
        markup.unsaved = list(_unsaved(xml, b'fullCalcOnLoad="1"' in book))
    return markup


def _part(archive: ZipFile, book: bytes, name: str) -> str:
    """Return where in the archive a sheet is kept."""
    sheets = ElementTree.fromstring(book).iterfind(".//{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == name)
    key = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _run(tag: bytes, first: bytes, last: bytes) -> range:
    numbers = dict(re.findall(rb'(\w+)="(\d+)"', tag))
    return range(int(numbers.get(first, 1)) - 1, int(numbers.get(last, 0)))


def _unsaved(xml: bytes, was_never_calculated: bool) -> Iterator[Place]:
    formulas = FORMULA.findall(xml)
    # XlsxWriter, and so pandas, saves 0 for every formula.
    are_dummies = was_never_calculated and all(value == b"0" for _, value in formulas)
    for attributes, value in formulas:
        is_saved = value or b't="str"' in attributes  # An empty text is a value.
        place = re.search(rb'\br="([A-Z]+)(\d+)"', attributes)
        if place and (are_dummies or not is_saved):
            yield int(place[2]) - 1, column_position(place[1].decode())


def _refuse_stray_cell(xml: bytes, name: str) -> None:
    """Refuse a vast sheet that is nearly empty, for calamine would lay it all out."""
    room = max(2_000_000, len(xml))
    stated = DIMENSION.search(xml[:2000])
    if stated and int(stated[2]) * (column_position(stated[1].decode()) + 1) <= room:
        return
    rows, letters = 0, set()
    for cell in FILLED_CELL.finditer(xml):
        rows = max(rows, int(cell[2]))
        letters.add(cell[1].decode())
    last = max(map(column_position, letters), default=0)
    if rows * (last + 1) > room:
        raise ValueError(
            f"The sheet {name!r} is nearly empty, but has something as far out as row "
            f"{rows} and column {column_letters(last)}: clear what is beyond the table."
        )


def _of_ods(xml: bytes, name: str) -> Markup:
    markup, sheet, row = Markup(), None, 0
    if not re.search(rb"table:(visibility|formula|number-\w+-spanned)=", xml):
        return markup
    for event, element in ElementTree.iterparse(io.BytesIO(xml), ["start", "end"]):
        if event == "start" and element.tag == f"{TABLE}table":
            sheet = element.get(f"{TABLE}name")
        elif event == "end" and element.tag == f"{TABLE}table-row":
            if sheet == name:
                row = _mark_ods_row(element, row, markup)
            element.clear()
    return markup


def _mark_ods_row(element: ElementTree.Element, row: int, markup: Markup) -> int:
    """Mark a row and its repeats, and return the number of the next."""
    end, column = row + _count(element, "rows-repeated"), 0
    if element.get(f"{TABLE}visibility", "visible") != "visible":
        markup.hidden_rows.append(range(row, end))
    for cell in element:
        down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if down * across > 1:
            markup.merged.append(((row, column), (row + down - 1, column + across - 1)))
        has_value = len(cell) or any("value" in key for key in cell.attrib)
        if cell.get(f"{TABLE}formula") and not has_value:
            markup.unsaved.append((row, column))
        column += _count(cell, "columns-repeated")
    return end


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}", 1))
