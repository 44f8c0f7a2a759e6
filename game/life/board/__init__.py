"""What is done with a bounded array of cells under any rule: running, reading, comparing and storing it."""
