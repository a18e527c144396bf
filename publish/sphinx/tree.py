"""Questions about a page, as Sphinx holds it."""

from docutils import nodes
from sphinx.environment import BuildEnvironment


def html(source: str) -> nodes.raw:
    return nodes.raw("", source, format="html")


def is_cell(node: nodes.Node) -> bool:
    return isinstance(node, nodes.container) and node.get("nb_element") == "cell_code"


def is_statement(node: nodes.Node) -> bool:
    """Whether this is one of sphinx-proof's theorems, definitions and the like."""
    return isinstance(node, nodes.Admonition) and "realtype" in node.attributes


def is_section(node: nodes.Node) -> bool:
    """The body of a theorem or an exercise is a section too, but has no title."""
    return isinstance(node, nodes.section) and isinstance(node.next_node(), nodes.title)


def label_numbers(env: BuildEnvironment, docname: str) -> dict[str, str]:
    """The number that the site gives to each label on a page."""
    return {
        label: ".".join(map(str, number))
        for kind in env.toc_fignumbers.get(docname, {}).values()
        for label, number in kind.items()
    }


def section_number(env: BuildEnvironment, docname: str, anchor: str = "") -> str:
    """That of a section, or else of its chapter. An appendix has none."""
    numbers = env.toc_secnumbers.get(docname, {})
    return ".".join(map(str, numbers.get(f"#{anchor}") or numbers.get("") or ()))
