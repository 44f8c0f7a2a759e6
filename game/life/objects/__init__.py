"""The machinery behind `identify` and `census`; docs/objects.md explains the method."""
