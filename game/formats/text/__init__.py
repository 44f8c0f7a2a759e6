"""The handling of text files: their encodings and their lines."""
