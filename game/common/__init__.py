"""What every layer shares: errors, progress, geometry and translatable text."""
