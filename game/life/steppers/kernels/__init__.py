"""The numba kernels that step a board. Importing one of these modules imports numba."""
