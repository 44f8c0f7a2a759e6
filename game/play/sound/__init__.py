"""The sound, without a device: which notes to play, and their samples."""
