"""The name that a stat line gives its weapon."""

import re

_LONGEST = 40
_IDLE = re.compile(
    r"\([^()]*\)|\+?\d+|\b(?:mwk?|masterwork|(?:alchemical )?silver(?:ed)?|cold iron|mithr[ai]l)\b"
)
# By the last word of the name. Of several types, it has the one that is best against objects.
_USUAL = {
    "slashing": "bite claw foreclaw talon rake jaw mandible",
    "piercing": "gore horn tusk antler sting stinger spike spine quill fang beak",
    "bludgeoning": "slam tail slap wing buffet hoof hoove tentacle pincer arm pseudopod vine "
    "tendril branch stomp stamp ram butt headbutt fist kick blow rock boulder stone shield bash",
}
_TYPES = {word: type_ for type_, words in _USUAL.items() for word in words.split()}


def plain_name(printed: str) -> tuple[str, list[str]]:
    """Its own words, in lower case, and those that only describe it."""
    words = re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", _IDLE.sub(" ", printed))
    # The strict reader would act on these two, even in a name.
    name = " ".join(word for word in words if not re.search(r"\b(?:then|every)\b", word))
    return name[-_LONGEST:].strip(" '-"), [each.strip("()") for each in _IDLE.findall(printed)]


def usual_type(name: str) -> str:
    """Of a natural attack, a rock or a shield. Otherwise ""."""
    last = name.rpartition(" ")[2]
    if last == "shield" and "spiked" in name:
        return "piercing"
    return _TYPES.get(last.removesuffix("s")) or _TYPES.get(last.removesuffix("es"), "")
