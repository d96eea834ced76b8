"""What the Numba kernels share."""
