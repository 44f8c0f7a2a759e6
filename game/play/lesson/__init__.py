"""The lesson without its window: questions about the rules, and the course that is made of them."""
