"""How long a target will stand, and whether that is worth rolling for.

Its modules need numpy, except `stakes`, so none is imported here.
"""
