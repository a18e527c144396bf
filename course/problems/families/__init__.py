"""The book's problem families, with one file for each chapter."""
