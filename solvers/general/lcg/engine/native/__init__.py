"""Compiles the engine with Numba. Nothing here knows what the engine does.

Numba's own classes and lists count references and compile slowly. So here a dataclass becomes a
C-like struct of 64-bit words, and a list becomes a C-like growing vector.
"""
