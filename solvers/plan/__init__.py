"""The solvers that read a declared plan's own actions."""
