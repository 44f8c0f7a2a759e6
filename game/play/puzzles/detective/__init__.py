"""Detective, the puzzle of working out the generation before: everything but its window."""
