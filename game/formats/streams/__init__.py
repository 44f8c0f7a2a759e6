"""The reading and writing of bytes: cancellable, unpacked and atomic."""
