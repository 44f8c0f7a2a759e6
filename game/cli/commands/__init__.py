"""The subcommands of `gliderbox`. Each module is imported only when its command runs."""
