"""The objects on a running board: surveys of them, their phases, and the record of those found."""
