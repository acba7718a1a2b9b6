"""The name that a stat line gives its weapon."""

import re

_LONGEST = 40
_EXTRAS = re.compile(
    r"\([^()]*\)|\+?\d+|\b(?:mwk?|masterwork|(?:alchemical )?silver(?:ed)?|cold iron|mithr[ai]l)\b"
)
# The last words of names, under the type of damage that they usually deal. An attack with several
# types, such as a bite, is under the one that is best against objects.
_NAMES_BY_TYPE = {
    "slashing": "bite claw foreclaw talon rake jaw mandible",
    "piercing": "gore horn tusk antler sting stinger spike spine quill fang beak",
    "bludgeoning": "slam tail slap wing buffet hoof hoove tentacle pincer arm pseudopod vine "
    "tendril branch stomp stamp ram butt headbutt fist kick blow rock boulder stone shield bash",
}
_TYPE_BY_NAME = {word: type_ for type_, words in _NAMES_BY_TYPE.items() for word in words.split()}


def plain_name(printed: str) -> tuple[str, list[str]]:
    """Split a printed name into the weapon's own name and extras such as "+1" and "mwk"."""
    words = re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", _EXTRAS.sub(" ", printed))
    # The strict reader would act on these two, even in a name.
    name = " ".join(word for word in words if not re.search(r"\b(?:then|every)\b", word))
    return name[-_LONGEST:].strip(" '-"), [each.strip("()") for each in _EXTRAS.findall(printed)]


def usual_type(name: str) -> str:
    """The usual damage type of a natural attack, a rock or a shield, or "" for anything else."""
    last = name.rpartition(" ")[2]
    if last == "shield" and "spiked" in name:
        return "piercing"
    return _TYPE_BY_NAME.get(last.removesuffix("s")) or _TYPE_BY_NAME.get(
        last.removesuffix("es"), ""
    )
