"""Lets a reader answer on the page: derivations line by line, and numbers in boxes."""
