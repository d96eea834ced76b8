"""Explains a declared plan."""
