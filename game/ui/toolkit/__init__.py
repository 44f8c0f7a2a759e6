"""Controls on pygame_gui elements, with their layout, style, fonts and commands."""
