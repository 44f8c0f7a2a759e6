"""The desktop's features. Each adds commands to the table, and the dialogs behind them."""
