"""The readers of pattern files, one for each format, and what they share."""
