"""The board on screen: camera, cell sprites, renderer and tools."""
