"""What a line says, and how it is spelled."""

from . import typeset  # noqa: F401 - no term can be printed without its rules
