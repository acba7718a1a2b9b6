"""Words, names and units: what values are declared with, and texts are read against."""
