"""The parts of the exhibit that are for its staff: the way in, the panel, the logo and the closed hours."""
