"""The compiled part of `search`. Start with `layout`, then `backtracking`."""
