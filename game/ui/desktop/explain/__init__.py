"""The desktop's features that explain a board: names, Identify, the census, the field guide and Why?."""
