"""Marks a reader's lines with `pcalib.algebra`. All of this runs in their browser."""
