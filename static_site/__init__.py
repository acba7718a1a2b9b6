"""Builds the GM's pages as a static site, which runs the same Python in the browser."""
