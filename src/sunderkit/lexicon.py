"""The plain English that every reader of text shares: numbers in words, "2x", and filler.

Everything here is in lower case. A reader takes the part that it needs, such as
`number_words(2, 8)`, and keeps to itself only the words that belong to its own subject.
"""

import re
from collections.abc import Iterable

_BELOW_TWENTY = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")

# Every number below a hundred that is written as one word.
NUMBER_WORDS = {word: number for number, word in enumerate(_BELOW_TWENTY, 1)} | {
    word: 10 * tens for tens, word in enumerate(_TENS, 2)
}
# The words for how often a thing is done, which stand for a number and "times".
HOW_OFTEN = {"twice": 2, "thrice": 3}

ARTICLES = ("a", "an", "the")
# The possessives that say whose weapon or tool it is, and then all of them.
PERSONAL_POSSESSIVES = ("my", "his", "her", "their")
POSSESSIVES = (*PERSONAL_POSSESSIVES, "its", "your", "our")
# What may come before the name of a weapon or a tool: "a crowbar", "her axe".
DETERMINERS = (*ARTICLES, *PERSONAL_POSSESSIVES)
# Words that only say that a number is damage, as in "14 points".
DAMAGE_WORDS = frozenset({"weapon", "damage", "dmg", "point", "points"})
# Words that may stand around a damage type, a quality or a weapon without changing it.
FILLER = DAMAGE_WORDS | {*DETERMINERS, "with", "using", "of"}
# These deny the word after them, so they are never filler.
NEGATIONS = frozenset({"no", "not", "non", "never", "without", "w/o", "isn't"})

# The verbs that begin a repair, as in "repair 10".
REPAIR_WORDS = frozenset({"repair", "repairs", "repairing", "mend", "mends", "mending"})
# Words that only a way in has, so that a text with one of them is no attack.
WAY_WORDS = frozenset(
    {
        *(
            "athletics",
            "bend",
            "jimmy",
            "lever",
            "lift",
            "prise",
            "prize",
            "pry",
            "str",
            "strength",
        ),
        *("disable", "lock", "locks", "lockpick", "lockpicking", "lockpicks", "picking", "sleight"),
        *("thievery", "tools", "unlock", "dc", "diff", "difficulty"),
    }
)
# Words that begin a way in, but that elsewhere are a weapon or a damage type: "14 force".
WAY_OPENERS = frozenset({"force", "pick", "picks"})


def either(words: Iterable[str]) -> str:
    """A pattern for any one of the words. It tries the longest first, and captures nothing."""
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def number_words(least: int, most: int) -> dict[str, int]:
    """The words for the numbers from `least` to `most`, each with its number, smallest first."""
    return {word: number for word, number in NUMBER_WORDS.items() if least <= number <= most}


# A pattern for a number from one to ninety-nine in words, such as "twenty-five".
SPELT_NUMBER = rf"(?:{either(_TENS)}[ -]{either(number_words(1, 9))}|{either(NUMBER_WORDS)})\b"


def read_number(text: str) -> int:
    """The value of digits, of a word in `HOW_OFTEN`, or of text that `SPELT_NUMBER` matches."""
    if text.isdecimal():
        return int(text)
    text = text.casefold()
    return HOW_OFTEN.get(text) or sum(NUMBER_WORDS[word] for word in re.split("[ -]", text))


def swing_count_pattern(signs: str = "x") -> str:
    """A pattern for the "2x" of "2x greataxe", whose one group is the count.

    It says nothing of what follows. In print, pass "x×": in typed dice, × multiplies.
    """
    return rf"([0-9]+) ?[{signs}]"


# The count at the start of a typed attack: "2x axe", "2 x 1d8", "3xd6".
SWING_COUNT = re.compile(rf"^{swing_count_pattern()}(?:\b|(?=[0-9]|d[0-9%])) ?", re.IGNORECASE)

# The DC in the text of a way in, with any comma before it: ", dc 20" or " vs. DC 20".
DC_CLAUSE = re.compile(
    r"[,; ]*(?<![a-z])(?:vs\.? |against )?(?:break )?dc[ :=]*[0-9]+", re.IGNORECASE
)
