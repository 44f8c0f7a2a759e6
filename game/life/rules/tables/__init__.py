"""Rules given by a table or a tree, in the text of Golly's `.rule` files."""
