"""The puzzles laid out for fingers: large buttons along the foot, and in low reach the field there too."""
