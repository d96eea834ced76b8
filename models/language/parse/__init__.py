"""Reads the text of rules. Nothing here says what a rule means."""
