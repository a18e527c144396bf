"""A Sphinx extension that rearranges the site's pages as a printed book.

sphinx-jupyterbook-latex makes parts too, but renumbers the theorems when it does.
"""

import re
from unicodedata import category

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.latex.nodes import thebibliography
from sphinx.util.texescape import escape
from sphinx_exercise.nodes import is_exercise_node, solution_node

from publish.sphinx.tree import is_cell, is_statement, label_numbers, section_number

# What follows this command is the second volume.
SOLUTIONS = r"\beginsolutions"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", mark_stills)
    app.connect("doctree-resolved", arrange)


def mark_stills(app: Sphinx, page: nodes.document) -> None:
    for figure in page.findall(nodes.figure):
        if any(figure.findall(nodes.raw)):
            note = " This is a still: the figure is interactive on the website."
            next(figure.findall(nodes.caption)).append(nodes.emphasis(text=note))


def arrange(app: Sphinx, book: nodes.document, docname: str) -> None:
    leave_out_folded_code(book)
    size_plots(book)
    place_references(book)
    make_parts(app, book, docname)
    solutions = []
    for page in list(book.findall(addnodes.start_of_file)):
        numbers = label_numbers(app.env, page["docname"])
        keep_numbers(page, numbers)
        solutions += take_solutions(page, section_number(app.env, page["docname"]))
        box_statements(page, numbers)
    opening = [tex(SOLUTIONS + "\n"), borrowed_symbols(*solutions)]
    next(book.findall(nodes.section)).extend([*opening, *solutions])
    add_page_numbers(book)
    tie_numbers(book)
    tidy_tables(book)
    set_glossary(book)
    set_derivations(book)
    book.insert(0, borrowed_symbols(book))


def tex(source: str) -> nodes.raw:
    return nodes.raw("", source, format="latex")


def command(start: str, *last_argument: nodes.Node) -> nodes.inline:
    return nodes.inline("", "", tex(start + "{"), *last_argument, tex("}"))


def section(title: str, *content: nodes.Node) -> nodes.section:
    return nodes.section("", nodes.title(text=title), *content)


def leave_out_folded_code(book: nodes.document) -> None:
    for cell in list(book.findall(nodes.container)):
        tags = set(cell["classes"])
        is_folded = "cell_input" in tags and "tag_hide-input" in cell.parent["classes"]
        # Without its code, all that a check would print is "Correct."
        is_check = {"tag_check", "tag_hide-input"} <= tags
        if is_folded or is_check or "tag_hide-cell" in tags:
            cell.parent.remove(cell)


def size_plots(book: nodes.document) -> None:
    """In print, the file's own dots to the inch give its size."""
    for cell in book.findall(is_cell):
        for plot in cell.findall(nodes.image):
            plot.attributes.pop("width", None)
            plot.attributes.pop("height", None)


def place_references(book: nodes.document) -> None:
    """Sphinx moves the list of references to the end. Put it back on its page."""
    pages = {page["docname"]: page for page in book.findall(addnodes.start_of_file)}
    for references in list(book.findall(thebibliography)):
        references.parent.remove(references)
        home = pages[references.next_node(nodes.citation)["docname"]]
        home.append(references)
        break_at_slashes(references)


def break_at_slashes(references: nodes.Element) -> None:
    """A DOI can be wider than a column."""
    for link in references.findall(nodes.reference):
        if link.astext().startswith("doi:"):
            prefix, slash, rest = link.astext().partition("/")
            link[:] = [
                nodes.Text(prefix + slash),
                tex(r"\allowbreak{}"),
                nodes.Text(rest),
            ]


def make_parts(app: Sphinx, book: nodes.document, docname: str) -> None:
    welcome = next(book.findall(nodes.section))
    parts = [
        x for x in book.findall(nodes.compound) if "toctree-wrapper" in x["classes"]
    ]
    for part in parts:
        part.parent.remove(part)
    # The writer takes the first heading for the title page.
    page = addnodes.start_of_file("", section("Welcome"), docname=docname)
    page[0].extend(welcome.children[1:])
    page[0]["ids"] = welcome["ids"]
    welcome.children[1:] = []
    welcome += page
    contents = app.config.external_site_map.root.subtrees
    for part, entry in zip(parts, contents, strict=True):
        depth = 1 if entry.numbered else -1
        welcome += [tex(rf"\bookpart{{{escape(entry.caption)}}}{{{depth}}}"), part]


def keep_numbers(page: nodes.Element, numbers: dict[str, str]) -> None:
    """LaTeX would count for itself, and differently outside the numbered chapters."""
    for kind, counter in (nodes.figure, "figure"), (nodes.math_block, "equation"):
        for node in list(page.findall(kind)):
            for label in numbers.keys() & node["ids"]:
                number = tex(rf"\gdef\the{counter}{{{numbers[label]}}}")
                node.parent.insert(
                    node.parent.index(node), nodes.inline("", "", number)
                )


def add_page_numbers(book: nodes.document) -> None:
    """On paper, a link that gives no number must say where it leads."""
    for page in book.findall(addnodes.start_of_file):
        for text in list(page.findall(nodes.inline)):
            link = text.parent
            if "std-ref" in text["classes"] and not re.search(r"\d", text.astext()):
                here = f"%{page['docname']}#{link.get('refid')}"
                label = link.get("refuri", here)[1:].replace("#", ":")
                link += tex(rf"\onpage{{{label}}}")


def tie_numbers(book: nodes.document) -> None:
    for link in book.findall(addnodes.number_reference):
        link["title"] = link["title"].replace(" ", "\N{NO-BREAK SPACE}")


def tidy_tables(book: nodes.document) -> None:
    """An empty paragraph in a cell would add a blank line to its row."""
    for cell in book.findall(nodes.entry):
        if not any(paragraph.children for paragraph in cell):
            cell.clear()


def set_glossary(book: nodes.document) -> None:
    for terms in book.findall(addnodes.glossary):
        terms.insert(0, tex(r"\begin{glossarycolumns}"))
        terms.append(tex(r"\end{glossarycolumns}"))


def box_statements(page: nodes.Element, numbers: dict[str, str]) -> None:
    for node in list(page.findall(lambda x: is_exercise_node(x) or is_statement(x))):
        label, number = node["label"], numbers.get(node["label"], "")
        title, *body = node.children
        anchor = rf"\anchor{{{number}}}{{{page['docname']}:{label}}}"
        if is_statement(node):
            kind, name = "statement", f"{node['realtype'].title()} {number}"
            body = body[0].children  # an untitled section
        else:
            kind, name = "exercise", ""
            anchor += rf"\label{{exercise:{label}}}"
            body += take_starter(node)
        note = rf"\solvedon{{{label}}}" if node.get("is_solved") else ""
        heading = command(rf"{anchor}\boxtitle{{{note}}}", nodes.Text(name), *title)
        box = [tex(rf"\begin{{{kind}}}"), heading, *body, tex(rf"\end{{{kind}}}")]
        node.parent.replace(node, box)


def take_starter(exercise: nodes.Element) -> list[nodes.Node]:
    """The cell after an exercise may state its claim, so it belongs in the box."""
    cell = exercise.next_node(descend=False, siblings=True)
    if cell is None or "tag_starter" not in cell["classes"]:
        return []
    cell.parent.remove(cell)
    return [cell]


def take_solutions(page: nodes.Element, number: str) -> list[nodes.Node]:
    """Remove a page's solutions, and return them as a chapter of the second volume."""
    exercises = {node["label"]: node for node in page.findall(is_exercise_node)}
    name = page.next_node(nodes.title).astext()
    answers = section(f"{number}. {name}" if number else name)
    for solution in list(page.findall(solution_node)):
        label = solution["target_label"]
        exercises[label]["is_solved"] = True
        solution.parent.remove(solution)
        # Keep the heading with the opening code, which cannot be split.
        opening = solution[1].next_node(nodes.literal_block)
        lines = 5 + (opening.astext().count("\n") if opening else 1)
        title = exercises[label][0].deepcopy()
        answers += command(rf"\solutionto{{{label}}}{{{lines}}}", *title)
        answers += solution.children[1:]
    # References within a page are resolved against the name of that page.
    moved = addnodes.start_of_file("", answers, docname=page["docname"])
    return [moved] if len(answers) > 1 else []


def set_derivations(book: nodes.document) -> None:
    """Set a cell's formula flush left, and shrink it if it is too wide."""
    for formula in list(book.findall(nodes.math_block)):
        if "text_latex" in formula["classes"]:
            source = formula.astext()
            formula.replace_self(tex(rf"\{kind_of(source)}{{{source}}}"))


def kind_of(formula: str) -> str:
    """The command of pcabook.sty that sets it."""
    if not formula.startswith(r"\begin{aligned}"):
        return "result"
    if re.search(r"\\textbf{(Setting|Also) }", formula):
        return "setting"
    is_framed = re.search(r"\\begin{alignedat}|\\textbf{Show }", formula)
    return "derivation" if is_framed else "identity"


def borrowed_symbols(*parts: nodes.Node) -> nodes.raw:
    """The text font has no λ or ᵀ. Name each letter, number or symbol beyond Latin."""
    text = "".join(part.astext() for part in parts)
    symbols = {c for c in text if c > "ÿ" and category(c)[0] in "LNS"}
    return tex("".join(rf"\borrow{{{ord(c)}}}" for c in sorted(symbols)))
