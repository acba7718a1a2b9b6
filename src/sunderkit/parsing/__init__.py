"""From text to values: objects, attacks, ways in and repairs, typed or pasted."""
