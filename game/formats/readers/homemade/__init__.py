"""The readers of files in no standard format: grids of symbols, lists in brackets, and pictures."""
