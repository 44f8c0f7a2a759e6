"""What the interface takes from the operating system: the window, keys, pointers, sound and the clipboard."""
