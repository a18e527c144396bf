"""A lecturer's side of the book: lecture outlines, assignments and marking."""
