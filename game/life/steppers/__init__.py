"""The ways of running a bounded array of cells, from which each rule takes its own."""
