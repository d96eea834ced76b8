"""Works parsed rules out on plain values, for `verify`.

This repeats some of `translate` on purpose. Merged, the two would agree on each other's mistakes.
"""
