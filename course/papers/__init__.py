"""Problem sheets, exams and resits, as LaTeX and PDF."""
