"""The show on screen: the painter, the flash limiter, captions, the view that joins them, and its shells."""
