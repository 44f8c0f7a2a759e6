"""The features of the desktop. Each adds commands to the command table, with the dialogs behind them."""
