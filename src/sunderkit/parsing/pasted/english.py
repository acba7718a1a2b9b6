"""The classes of English words by which the reader of prose finds what a sentence is about."""

from sunderkit import lexicon
from sunderkit.lexicon import number_words, word_set

COUNTS = (*number_words(2, 10), "twelve")
POSSESSIVES = word_set("its their his her your my our whose")
INDEFINITE = word_set("a an another some several many any every no neither one") | {*COUNTS}
DETERMINERS = POSSESSIVES | INDEFINITE | word_set("the this these that those each all both either")
PRONOUNS = word_set("it they them he she him we i you it's they're itself one ones most")
# A new clause may begin after any of these.
CONJUNCTIONS = word_set(
    """
    and but or nor if until when whenever while where once although though because so then unless
    whereas yet why how what that that's which who who's , ; : - /
    """
)
AUXILIARIES = word_set(
    """
    has have having had is are was were be been being can can't cannot could may might must will
    would should requires require takes take possesses counts does do isn't aren't doesn't needs
    won't don't didn't hasn't haven't wasn't weren't wouldn't couldn't shouldn't
    """
)
PREPOSITIONS = word_set(
    """
    of to in into on onto at by for from with within without as per near behind beside besides under
    over above across around through between against toward towards up down out off inside outside
    than beneath below beyond along among amid upon atop past before after during like via using
    underneath alongside throughout
    """
)
ADVERBS = word_set(
    """
    not also here there still just only already nearby now always never often very quite too alone
    together however instead otherwise alternatively even well again away shut ajar overhead ahead
    such apart aside loose free rather specially
    """
)
# Verbs that often follow a noun in a room's description. Any of them may also end in s.
VERBS = word_set(
    """
    appear attack bar bear bind block bob break bridge bring burn carry chain choke climb cling
    close clutch coil come connect contain cover cross crouch dangle deal depict divide dominate
    drive drop emit enclose end extend face fall feed fight fill flank flee float form gain give
    glow go grant grow guard hang hide hold hover hum jut keep kneel lead lean let lie line link
    lock look loom lurk make mark move occupy offer open operate overlook patrol plug power protect
    provide pulse radiate raise reach regain remain rest ring rise roll run sag seal secure separate
    serve shatter shine sit sleep slide span spin stand stay stretch support surround suspend sway
    swing top tower turn use wait watch wear weigh wield work yield
    """
)
# Straight after a noun, one of these is no part of it: "a cage hung from the roof".
AFTER_NOUNS = word_set("open named called hung held built made bought kept left laid sunk first")
# In "each section of the wall", the noun that matters comes after the "of".
PORTIONS = word_set(
    """
    section panel segment square length piece portion face edge side characteristic stretch cube
    pair set row span patch part one each foot line ring bank group trio couple handful rest remains
    """
)
# After these verbs a trait is not the subject's: "the altar grants resistance to fire".
GIVING = word_set("grant grants give gives given gave confer confers bestows provides")
DEEDS = word_set("force open pick break climb strike disable lift destroy")
# A check against one of these is a check against the thing that it belongs to.
FITTINGS = word_set("lock padlock latch bolt deadbolt hasp hinge lid keyhole catch clasp bar seal")
# With no noun after it, one of these picks out a thing that was named before: "the third".
ORDINALS = word_set("last next other former latter") | {*lexicon.ORDINALS}
# What one of these verbs acts on is likely to be given figures.
STRIKING = word_set("attack bash break chop cut destroy hack sever shatter smash sunder wreck")
# Nouns that mostly say where another thing is, as in "a door in the north wall (AC 15, 18 hp)".
SETTINGS = word_set("wall floor ceiling ground roof ledge tunnel shaft exit entrance")
WAYS_IN = word_set("doorway entrance entry exit passage opening way")
# Whoever is only acting on a thing, as in "a character can force the door".
ACTORS = word_set(
    """
    creature character pc player wielder caster victim adventurer party anyone someone everyone
    anybody somebody everybody nobody whoever hero heroes target
    intruder ally enemy attacker dm gm
    """
)
# A name that begins with one of these is a person's, even if it is "Sergeant Stone".
HONORIFICS = word_set(
    """
    baron baroness brother captain chief commander corporal count countess dame doctor duchess duke
    elder father general judge keeper king lady lieutenant lord madam madame maestra magistrate
    marshal master mayor miss mistress mother prince princess professor queen sergeant sheriff sir
    sister aunt auntie granny uncle abbess abbot admiral constable deacon friar inspector widow
    """
)
PLACES = word_set(
    """
    room chamber hall hallway corridor passage passageway area cavern cave cellar loft level dungeon
    courtyard yard crypt library kitchen study storeroom armory armoury guardroom barracks gallery
    landing entry chapel sanctum workshop laboratory larder quarters lair camp north south east west
    center centre middle corner end way opening gap chasm gorge river stream pit market
    ballroom bedroom classroom showroom taproom
    """
)
# These are never what a pronoun with figures stands for.
ABSTRACT = word_set(
    """
    air light noise sound smell scent hum glow heat cold dust smoke water darkness check success
    failure condition attempt action round turn minute hour time damage attack hit strike blow spell
    magic effect result roll tool key feet foot ft inch pound gp sp cp cost speed size strength save
    throw fire dawn night day order rest thing something nothing everything word reason problem wood
    stone metal iron steel oak paint rust mortar surface inside outside addition fact bonus
    week month year century matter affair doing effort hardness soul pride source obstacle
    """
)
# With one of these before it, an animal is an object: "a stuffed bear".
LIFELESS = word_set("stuffed carved sculpted toy")
# A person or a creature that is said to be one of these is an object.
IMAGES = word_set("statue statuette effigy dummy mannequin carving sculpture waxwork figurine")
# With "the", one of these stands for a thing that was named before.
ANY_THING = word_set("device contraption apparatus item")
VAGUE = word_set("typical ordinary normal average same entire whole single successful remaining")
# Two things with one noun are different things if each has its own one of these words.
DISTINGUISHING = word_set(
    """
    north south east west northern southern eastern western left right front back rear side main
    inner outer upper lower first second third other secret hidden large small larger smaller wood
    oak pine cedar stone marble iron steel bronze brass copper silver gold glass crystal jade bone
    red blue green black white
    """
)

SIZES = "tiny|small|medium|large|huge|gargantuan|colossal"
# A pattern for the labels that begin a line of a stat block.
FIELDS = (
    r"armou?r class|ac|hit points|hp|hardness|(?:material )?soak|si|structural integrity"
    r"|durability|(?:sunder|break) dc|(?:damage |condition )?"
    r"(?:immunit|vulnerabilit)(?:y|ies)|immune"
    r"|(?:damage )?(?:resistances?|threshold)|weakness(?:es)?|(?:maximum )?speed|str|senses"
    r"|languages|challenge|cr|skills|saving throws|perception|stealth|disable|description"
    r"|initiative|init|fort(?!\s[a-z])|melee|ranged|stats|statistics|defen[cs]es?|offen[cs]e|actions|traits"
    r"|reset|routine|trigger|effect|type|size|squares|cmb|base save|xp|crew"
    r"|(?:creature|cargo) capacity|price|travel pace|items|space"
)
# Labels and headings that begin a new subject, and that name nothing.
SECTION_TITLES = word_set(
    """
    treasure development creature tactic award feature note encounter monster reward loot exit
    hazard trap countermeasure aloud background overview npc morale combat detail object special
    """
)
