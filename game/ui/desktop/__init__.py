"""The desktop: the shell for free play, with its features and panels."""
