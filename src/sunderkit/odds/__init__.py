"""How long a target will stand, and whether that is worth rolling for.

Its modules need numpy, except `stakes` and `bars`, so none is imported here.
"""
