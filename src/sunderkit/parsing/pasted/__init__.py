"""The forgiving readers: a book's sentence or stat line, to the values that typed text gives.

They are imported only for text with the shape of one.
"""
