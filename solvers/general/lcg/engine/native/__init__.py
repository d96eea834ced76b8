"""Compiles the engine with Numba. Nothing here knows what the engine does.

Numba's own classes and lists count references and compile slowly. So here a dataclass becomes a
C-like struct, and a list becomes a C-like growing vector, of 64-bit words unless it says
otherwise.
"""
