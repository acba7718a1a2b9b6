"""Everyday things by their ordinary names, described in terms that every game can put figures to.

The tables here are ours, and model-labelled. They are read only when the catalogue has no answer.
"""
