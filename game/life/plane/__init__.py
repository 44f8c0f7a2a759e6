"""The endless plane: its cells as tiles or as a quadtree, and HashLife."""
