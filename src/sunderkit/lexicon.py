"""The English that the readers of text share: numbers in words, "2x", filler and table talk.

Everything here is in lower case. A reader takes the part that it needs, such as
`number_words(2, 8)`, and keeps to itself only the words that belong to its own subject.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple


def word_set(text: str) -> frozenset[str]:
    """The words of a text, which is how a long list of them is written."""
    return frozenset(text.split())


_BELOW_TWENTY = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")

# Every number below a hundred that is written as one word.
NUMBER_WORDS = {word: number for number, word in enumerate(_BELOW_TWENTY, 1)} | {
    word: 10 * tens for tens, word in enumerate(_TENS, 2)
}
# The words for a number of things, as in "a pair of ballistas".
GROUPS = {"pair": 2, "couple": 2, "brace": 2, "trio": 3, "dozen": 12}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
# The words for how often a thing is done, which stand for a number and "times".
HOW_OFTEN = {"twice": 2, "thrice": 3}

ARTICLES = ("a", "an", "the")
# The possessives that say whose weapon or tool it is, and then all of them.
PERSONAL_POSSESSIVES = ("my", "his", "her", "their")
POSSESSIVES = (*PERSONAL_POSSESSIVES, "its", "your", "our")
# The pronouns for whoever is speaking, and then all that can be a sentence's subject.
FIRST_PERSON = word_set("i i'm i'll i've i'd we we're we'll")
SUBJECTS = FIRST_PERSON | word_set("you he he's he'll she she's she'll they they're")
# What may come before the name of a weapon or a tool: "a crowbar", "her axe".
DETERMINERS = (*ARTICLES, *PERSONAL_POSSESSIVES)
# Words that only say that a number is damage, as in "14 points".
DAMAGE_WORDS = frozenset({"weapon", "damage", "dmg", "point", "points"})
# Words that may stand around a damage type, a quality or a weapon without changing it.
FILLER = DAMAGE_WORDS | {*DETERMINERS, "with", "using", "of"}
# These deny the word after them, so they are never filler.
NEGATIONS = word_set(
    """
    no not non never without w/o lacks lacking isn't aren't wasn't weren't doesn't don't didn't
    hasn't haven't hadn't can't cannot won't wouldn't
    """
)

# The verbs that begin a repair, as in "repair 10".
REPAIR_WORDS = word_set("repair repairs repairing mend mends mending")
# The skills and verbs of a way in. An attack never sets one aside.
WAY_SKILLS = word_set(
    """
    athletics bend bends bending diff difficulty disable jimmy jimmies lift lifts lifting lockpick
    lockpicking lockpicks picking pried pries prise prises prize pry prying sleight thievery thieves
    thieves' thief's unlock unlocks
    """
)
# A text with one of these may be a way in, so the reader of ways looks at it.
WAY_WORDS = WAY_SKILLS | word_set(
    """
    barge barges burst bursts chime dc down forced forces forcing heave heaves hoist hoists in kick
    kicked kicking kicks knock lever levers lock locks open opening opens padlock passwall picked
    picks raise raises shoulder shouldering shoulders shove shoves str strength tools tumblers
    keyhole wrench wrenches
    """
)
# Words that begin a way in, but that elsewhere are a weapon or a damage type: "14 force".
WAY_OPENERS = word_set("force pick picks")

# What players type for short, each with the word that the readers know.
SHORTHAND = {
    **dict.fromkeys(("atk", "att", "cmb"), "attack"),
    **dict.fromkeys(("crits", "critted", "critting"), "crit"),
    **dict.fromkeys(("dam", "dmge"), "damage"),
    **dict.fromkeys(("dis", "disad"), "disadvantage"),
    **dict.fromkeys(("percent", "pct"), "%"),
    "&": "and",
    "cant": "can't",
    "dd": "disable device",
    "doesnt": "doesn't",
    "gsword": "greatsword",
    "hvy": "heavy",
    "lsword": "longsword",
    "lt": "light",
    "treb": "trebuchet",
    "trebs": "trebuchets",
    "w/": "with",
}


class TypeWords(NamedTuple):
    """The words for one damage type.

    Attributes:
        names: What the games call it. A game takes any of them for its own.
        after_amount: Short forms and loose words, which count only straight after an amount.
        verbs: Verbs that give the type to a hit that has no other: "stabs it for 7".
    """

    names: str
    after_amount: str = ""
    verbs: str = ""


DAMAGE_TYPES = (
    TypeWords("slashing", "s sl slsh slas slashin cutting slicing", "slashes slashed slices"),
    TypeWords("piercing", "p pier pierc prc piercin stabbing stab", "stab stabs stabbed pierces"),
    TypeWords(
        "bludgeoning",
        "b bl blu blud bludg bludge bldg bludgeonin bashing crushing crush impact",
        "bludgeons bludgeoned",
    ),
    TypeWords("fire", "flame flames burn heat", "burns burned burnt scorches"),
    TypeWords("cold", "frost ice freezing", "freezes"),
    TypeWords("acid", "corrosive"),
    TypeWords("lightning electricity", "elec elect shock ltng", "zaps shocks"),
    TypeWords("thunder sonic", "thun thund sound"),
    TypeWords("necrotic void negative", "necro nec necr"),
    TypeWords("radiant vitality positive", "rad radi"),
    TypeWords("psychic mental", "psy psych"),
    TypeWords("poison", "pois psn"),
    TypeWords("precision", "prec"),
    TypeWords("force"),
    TypeWords("nonlethal subdual"),
    TypeWords("bleed"),
    TypeWords("spirit"),
)
TYPE_NAMES = word_set(" ".join(each.names for each in DAMAGE_TYPES))

# The things that are hit. Words that describe one, as in "the iron door", are not the weapon's.
TARGETS = word_set(
    """
    altar barricade bars barrel box bridge cage chain chains chest column crate door doors gate
    gates grate hatch hinge hinges hull idol lid lock locks manacles object orb padlock pillar
    portcullis rope shackles shutters statue table target thing tower trapdoor wall walls window
    """
)
# The verbs and nouns that say that a number is a hit.
BLOWS = word_set(
    """
    hit hits hitting swing swings swung swinging strike strikes struck attack attacks attacked
    attacking blow blows shot shots chop chops chopped chopping hack hacks hacked hacking smash
    smashes smashed smashing bash bashes bashed whack whacks whacked smack smacks smacked slam slams
    slammed pound pounds batter batters cut cuts hew hews cleave cleaves wallop wallops clobber
    clobbers thump thumps bonk bonks lash lashes crack cracks chuck chucks toss tosses lob lobs
    charge charges
    """
)
MISSES = word_set("miss misses missed whiff whiffs whiffed")
# The words that say that someone helps with a roll.
HELPING = word_set(
    """
    aided aiding aids assist assisted assisting assists help helped helper helpers helping helps
    """
)
# Words of table talk that never change a hit or a try. They are passed over with no remark.
TALK = (
    TARGETS
    | BLOWS
    | word_set(
        """
    i i'm i'll i've i'd me we we're we'll us you he he's he'll him she she's she'll they they're
    them it it's its that that's this these those there there's here who which your our some own
    am is are was were be been being has have had having does do did doing will would can gonna
    going go goes went get gets got getting make makes made making take takes took taking give
    gives gave deal deals dealt dealing cause causes inflict inflicts land lands landed score
    scores scored manage manages connect connects come comes came put puts use uses used let's
    try tries tried trying attempt attempts attempting want wants roll rolls rolled rolling result
    break breaks broke bust busts blast blasts
    cast casts casting shoot shoots shooting fires fired firing loose looses launch launches
    throw throws threw hurl hurls wield wields wielding bring brings lay lays work works
    at to on onto upon in into for from by as against vs via through across down up out off away
    again another also too just only still now next first second third last so well ok okay alright
    yes yeah yep oh ah um uh hmm like please total totals totalling altogether overall all
    already good big huge solid nice clean hard straight right really very time turn action
    extra additional added bonus mod modifier check skill chance open pts pt worth
    """
    )
)
# Words that may describe a weapon or a blow without changing it. An answer lists them.
HARMLESS = word_set(
    """
    ancestral ancient battered battle beloved big black bloody blunted borrowed bronze chipped
    cursed dwarven dwarvish elven elvish family favorite favourite fine gnomish golden great heavy
    large light little long lucky magic magical massive mighty new nonmagical normal notched old
    orcish ordinary overhead plain poisoned regular sharp shiny short small spare stone trusted
    """
)
# Words that may change the arithmetic in a way that no reader follows. They are never set aside.
WEIGHTY = HELPING | word_set(
    """
    half halved halve halves quarter double doubled doubles doubling triple tripled times multiplied
    divided max maximum maximized maximised min minimum average avg reroll rerolls rerolled
    exploding explodes drop dropping keep highest lowest best worst less fewer more subtract or
    either if unless but except instead actually wait oops maybe before after over under miss misses
    missed fumble fumbles fail fails failed save saves saved heal heals healing healed resist
    resists resisted resistance resistant vulnerable vulnerability immune immunity weakness soak
    hardness dr threshold ac dc cmd bt hp durability si left remaining remain remains lost ignore
    ignores ignoring bypass bypasses penalty persistent splash ongoing die dice nat natural round
    rounds minute minutes hour hours day days feet foot ft level each apiece per both including
    includes included success successes full twice thrice hundred thousand several few many
    """
)

# What is counted in "3 swings", and in "4 guards".
SWING_NOUNS = word_set(
    """
    attacks beams blows checks chops hits rays shots slashes stabs strikes swings times volleys
    whacks
    """
)
ATTACKER_NOUNS = word_set(
    """
    archers attackers bandits crews cultists dwarves elves engines fighters giants goblins guards
    guys hirelings knights kobolds men mercenaries miners ogres orcs people players sailors sappers
    skeletons soldiers thugs trolls villagers women workers zombies them us
    """
)
# The words that say that an amount is for one swing of several, and for all of them together.
FOR_EACH = word_set("each apiece both")
FOR_ALL = word_set("total altogether combined overall together between")


class Feature(NamedTuple):
    """A character's or a weapon's feature whose rule Sunderkit cannot apply by name.

    Attributes:
        adds: An example of the damage that it adds, or "" if it changes something else.
        type: That damage's type, if it is not the weapon's own.
    """

    adds: str = ""
    type: str = ""


FEATURES = {
    **dict.fromkeys(("sneak attack", "sneak", "backstab"), Feature("2d6", "precision")),
    **dict.fromkeys(("precise strike", "precision edge"), Feature("1d8", "precision")),
    **dict.fromkeys(("divine smite", "smite", "smites", "smiting"), Feature("2d8", "radiant")),
    **dict.fromkeys(("hunter's mark", "hunters mark", "enlarge", "enlarged"), Feature("1d6")),
    **dict.fromkeys(("colossus slayer", "superiority die", "vital strike"), Feature("1d8")),
    **dict.fromkeys(("holy", "unholy", "bane", "vicious", "vorpal", "wounding"), Feature("2d6")),
    **dict.fromkeys(("flaming", "flame tongue", "flametongue", "fiery"), Feature("1d6", "fire")),
    **dict.fromkeys(("frost", "frost brand", "icy", "icy burst"), Feature("1d6", "cold")),
    **dict.fromkeys(("shock", "shocking"), Feature("1d6", "lightning")),
    **dict.fromkeys(("thundering", "booming blade"), Feature("1d8", "thunder")),
    "corrosive": Feature("1d6", "acid"),
    "divine favor": Feature("1d4", "radiant"),
    **dict.fromkeys(("str", "strength"), Feature("3")),
    "hex": Feature("1d6", "necrotic"),
    **dict.fromkeys(
        ("rage", "raging", "dueling", "duelling", "weapon specialization"), Feature("2")
    ),
    **dict.fromkeys(("power attack", "deadly aim", "smite evil", "inspire courage"), Feature("2")),
    **dict.fromkeys(("great weapon master", "gwm", "sharpshooter"), Feature("10")),
    **dict.fromkeys(("great weapon fighting", "gwf", "savage attacker", "reckless"), Feature()),
    **dict.fromkeys(
        ("bless", "blessed", "flanking", "bardic inspiration", "recklessly"), Feature()
    ),
    # Words that have a rule in one game, and so may be thought to in another.
    **dict.fromkeys(
        ("adamantine", "advantage", "adv", "disadvantage", "crit", "critical"), Feature()
    ),
}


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
