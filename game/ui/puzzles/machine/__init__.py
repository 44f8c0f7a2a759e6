"""The screens of Machines."""
