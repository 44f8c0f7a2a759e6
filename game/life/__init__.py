"""The engine: rules, kernels and the World. It needs numpy and numba only."""
