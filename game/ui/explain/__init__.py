"""Life that explains itself: names on the board, the census, the field guide, the lens and the lesson."""
