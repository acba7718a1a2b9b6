"""What changes a check in fifth edition. A check has no natural 1 or 20."""

from sunderkit.model.aids import Aid, crowbar, helper, ram

ADVANTAGE = Aid("advantage", "the better of two d20s", "adv(?:antage)?", edge=1)
DISADVANTAGE = Aid("disadvantage", "the worse of two d20s", "disadv(?:antage)?", edge=-1)
AIDS = (
    ADVANTAGE,
    DISADVANTAGE,
    crowbar("advantage to force", edge=1),
    ram("a portable one: +4 to force", bonus=4),
    helper("the Help action: advantage", edge=1),
)
