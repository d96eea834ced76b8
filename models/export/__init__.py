"""Writes models in other solvers' languages."""
