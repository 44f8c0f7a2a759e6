"""The tool behind `make translations`, which keeps the catalogues in step with the texts."""
