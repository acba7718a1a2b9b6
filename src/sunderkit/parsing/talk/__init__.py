"""Table talk: an attack or a way in as a player says it, or as a dice bot prints it.

Each module reads some of a scan's tokens, or respells them in the words that the strict readers
know. The vocabulary is in `sunderkit.lexicon`. No number is passed over unless its role is known.
"""
