"""The functions of `import game` that draw on several layers."""
