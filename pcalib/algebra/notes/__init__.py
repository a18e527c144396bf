"""Typed notes: declarations, hypotheses and chains, as they would stand on a board."""
