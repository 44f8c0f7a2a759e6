"""The window and all that is drawn in it. No other package imports pygame."""

import os

# Both must be set before pygame starts: no banner on standard output, and real pixels on Windows.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
