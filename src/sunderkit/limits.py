"""The stated limits. Input past any of them is refused at once."""

TEXT = 500
PASTED = 2_000  # One object or attack from a book.
ROOM = 20_000  # A description with several objects in it.
BRACKET_DEPTH = 20
DICE = 200
POOLED_DICE = 20
EXPLODING_DICE = 20
EXPLOSIONS = 20
SIDES = 100
VALUE = 100_000
POINTS = 10_000
LAYERS = 100
SWINGS = 20
SUCCESSES = 20
ROUNDS = 10_000_000

CAMPAIGN_BYTES = 1_000_000
ENTRIES = 2_000
ENTRY_DEPTH = 20

NOTES = 2_000
OBJECTS = 5_000
ATTACKERS = 200
SHEET_BYTES = 10_000_000
UNPACKED_BYTES = 100_000_000
SHEET_CELLS = 2_000_000
COUNTER = 2**53  # Counters stay exact in any reader of JSON.
