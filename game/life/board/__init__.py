"""What is done with a bounded array of cells under any rule: running, reading, editing and storing it."""
