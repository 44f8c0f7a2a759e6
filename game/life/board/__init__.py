"""Stepping a bounded array of cells: packing, ages and kernels."""
