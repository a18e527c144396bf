"""Finds what a typed step rests on, and measures how much it does at once."""
