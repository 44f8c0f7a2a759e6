"""Drawing the show: the painter, the flash limiter, captions, and the stage that ties them together."""
