"""Makes every edition of the book from one source. See `python -m publish --help`."""

import sys

# jsonschema would spend three seconds importing this, for formats that we never use.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
