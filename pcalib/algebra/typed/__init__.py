"""Reads a line as a reader types it. The text is parsed, and never evaluated."""
