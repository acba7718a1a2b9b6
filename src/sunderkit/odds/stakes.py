"""The reasons to roll in detail, in the order that a verdict gives them."""

STAKES = {
    "time": "A fight, a chase or a countdown: it matters which round it falls in",
    "uncertain": "A very tough object, makeshift tools or an odd method",
    "consequences": "Being slow costs something: an alarm, an escape, a finished ritual",
    "resources": "The effort spends actions or supplies, or makes noise",
    "plot": "The barrier is a puzzle or a dramatic moment",
}
