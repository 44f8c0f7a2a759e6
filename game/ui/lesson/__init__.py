"""The lesson's shell."""
