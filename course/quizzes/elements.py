"""Builds XML from elements, so that no text can break out of its place."""

from xml.etree.ElementTree import Element, indent, tostring


def element(tag: str, *content: Element | str | int, **attributes: str) -> Element:
    made = Element(tag, {name.rstrip("_"): attributes[name] for name in attributes})
    for item in content:
        if isinstance(item, Element):
            made.append(item)
        else:
            made.text = str(item)
    return made


def document(root: Element) -> bytes:
    indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "utf-8") + b"\n"
