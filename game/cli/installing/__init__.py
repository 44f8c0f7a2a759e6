"""What `gliderbox install` puts in place for the present user, and `gliderbox uninstall` takes away."""
