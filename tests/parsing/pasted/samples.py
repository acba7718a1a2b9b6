"""Fifth edition text, as it might come out of a PDF."""

DOOR = (
    "The vault's iron door has AC 19, 40 hit points, and a damage thresh-\nold of 10. "
    "A needle trap guards it."
)
DOOR_PHRASE = "iron door, ac 19, hp 40, threshold 10"
CLAW = (
    "Claw. Melee Weapon Attack: +6 to hit, reach 5 ft., one tar-\nget. "
    "Hit: 11 (2d6 + 4) slash-\ning damage. The target is then marked by the moon."
)
ROOM = (
    "Dust lies thick on the floor.\n\n"
    "The oak door has AC 15 and 18 hit points.\n\n"
    "A marble statue (AC 17, 45 hit points, immune to poison damage) hides a nee-\ndle trap.\n\n"
    "The rope has AC 11.\n\n"
    "The chest has AC 16 and 25 hit points."
)
LONG_ROOM = "Water drips from the ceiling\u2019s cracks. " * 500 + "\n\n" + ROOM
GUARDED_ROOM = (
    "The oak door has AC 15 and 24 hit points. A DC 14 Wisdom (Perception) check finds a key.\n\n"
    "A secret hatch (AC 13, 10 hp) is in the floor.\n\n"
    "Animated armor (AC 18, 33 hp) stands here.\n\n"
    "Two bandits (AC 12, 11 hp each) doze in the corner.\n\n"
    "### Ogre\nLarge giant, chaotic evil\nArmor Class 11\nHit Points 59 (7d10 + 21)\n\n"
    "Greatclub. Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: 13 (2d8 + 4) bludgeoning damage."
)
