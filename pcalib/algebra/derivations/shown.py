"""What a notebook can show. The formats are filled in by `pcalib.algebra.page`."""

from collections.abc import Callable
from typing import ClassVar


class Shown:
    formats: ClassVar[dict[str, Callable[..., str]]] = {}
    use_html = True

    def latex(self, small_print: bool = True) -> str:
        """The source, for a document that loads amsmath. It fits a beamer frame, and
        breaks across pages. The small print is the symbols, definitions and hypotheses.
        """
        return self.formats["document"](self, small_print)

    def __repr__(self) -> str:
        return self.formats["text"](self)

    def _repr_html_(self) -> str | None:
        return self.formats["html"](self) if Shown.use_html else None

    def _repr_latex_(self) -> str:
        return self.formats["latex"](self)
