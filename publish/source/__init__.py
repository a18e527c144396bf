"""The one model of a chapter: its cells, labels, numbers and exercises."""
