"""The screens of Detective."""
