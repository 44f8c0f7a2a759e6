"""The puzzles without their window: what every kind shares, and a package for each kind."""
