"""Reading what a GM types: words, phrases, catalogue names and units."""
