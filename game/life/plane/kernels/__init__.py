"""The numba kernels of the plane. Only they import numba."""
