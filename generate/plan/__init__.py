"""Makes plans to test solvers on."""
