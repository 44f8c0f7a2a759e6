"""The exhibit without its window: settings, the visitor's board, the idle cycle, the PIN and upkeep."""
