"""The solver-neutral modelling layer."""
