"""Starlette imports this module, but only for its annotations."""
