"""The writers of pattern files."""
