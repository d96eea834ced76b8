"""Solvers written for mazes."""
