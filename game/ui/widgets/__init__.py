"""Controls, built on pygame_gui elements."""
