"""The screens of the puzzles: what every kind shares, and a package for each kind."""
