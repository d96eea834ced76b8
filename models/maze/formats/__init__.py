"""Mazes as drawings, tables and graph files."""
