"""Prep sheets: a spreadsheet with a row for each object."""
