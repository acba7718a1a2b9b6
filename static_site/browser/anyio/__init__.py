"""Stands in for AnyIO, which Starlette imports. The real one needs threads, and is slow to load."""
