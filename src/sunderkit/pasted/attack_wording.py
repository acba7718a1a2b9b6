"""What the reader of pasted attacks says."""

from sunderkit.wording import Template

NO_DAMAGE = Template(
    "no_damage",
    "No damage that would harm an object can be read in {said:quote}. "
    'Type its dice and type, as in "2d6+3 slashing".',
)
UNCLEAR = Template(
    "unclear",
    "It is not clear what {said:quote} does to an object. "
    'Take that out, or type the attack, as in "+5 to hit, 2d6+3 slashing".',
)
NOT_COUNTED = Template("not_counted", "Not counted: {said:quote}.")
FIRST_TYPE = Template("first_type", "Of {said:quote}, the first type is used.")
FIRST_ATTACK = Template(
    "first_attack", 'Only the first attack is counted, once. Join lines with "then" for more.'
)
LIMITED = Template("limited", "It is counted every round, in spite of {said:quote}.")
FAILS_SAVE = Template(
    "fails_save", "An object fails every save, so this is taken to deal its full damage to one."
)
NOT_PRINTED = Template(
    "not_printed", "The line has no {type} damage for {said:quote}, so none is counted."
)
MORE = Template("more", "And {count} more.")
