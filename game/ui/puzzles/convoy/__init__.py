"""The screens of Convoy."""
