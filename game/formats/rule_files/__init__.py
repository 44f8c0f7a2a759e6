"""Rule files: where they are looked for, how patterns carry them, and how they are installed."""
