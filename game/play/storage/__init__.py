"""What the program keeps for the user on disk."""
