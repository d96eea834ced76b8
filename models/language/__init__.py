"""The rule language: Python expressions, parsed and interpreted, never executed."""
