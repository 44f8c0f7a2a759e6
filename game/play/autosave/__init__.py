"""The automatic saving of a sandbox's boards and drawings."""
