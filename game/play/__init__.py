"""Everything about playing that needs no window."""
