"""Compiled estimates of a classic puzzle's difficulty, which pick what is worth grading.

They only steer the search. Whether a puzzle is accepted is up to the real grader.
"""
