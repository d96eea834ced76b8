"""One propagator a file.

`propagate(m, scope, arity, data)` removes values that the relation rules out, and returns False if
it cannot hold. It may leave hopeless values in, but never accepts a full assignment that breaks it.
"""
