"""The arithmetic of the editing tools: brushes, figures, flood fills and phases."""
