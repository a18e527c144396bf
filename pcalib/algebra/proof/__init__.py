"""The first check: a proof for all sizes. Each rule has a worked example beside it."""

from . import powers, sums  # noqa: F401 - they add their rules to expand.FORMS
