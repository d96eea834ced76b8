"""Explains the puzzles of declared kinds."""
