"""Specialists for sliding puzzles."""
