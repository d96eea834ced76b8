"""Solvers that run any model."""
