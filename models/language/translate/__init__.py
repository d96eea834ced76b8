"""Turns parsed rules into conditions on the variables of a model."""
