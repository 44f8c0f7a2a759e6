"""Compiling numba kernels, caching them, and choosing between them and numpy."""
