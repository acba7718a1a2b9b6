"""An entry cannot be removed or renamed while another builds on it."""

from sunderkit.campaigns.campaign import Campaign, CampaignEntry
from sunderkit.campaigns.checking import meanings
from sunderkit.campaigns.wording import say
from sunderkit.errors import CampaignError
from sunderkit.games import game
from sunderkit.vocabulary.names import words


def check_nothing_builds_on_removed(before: Campaign, after: Campaign) -> None:
    """Refuse if an entry that went takes the meaning of another with it.

    The other's text may still read without it, but as an estimate with other figures: without
    the material starmetal, a "starmetal door" is a wooden one.
    """
    kept = {_identity(entry) for entry in after.entries()}
    gone = [each for each in before.entries() if _identity(each) not in kept]
    gone = [each for each in gone if not _overrode_the_game(before, each)]
    if not gone:
        return
    meant = {entry: meaning for entry, meaning in meanings(before) if isinstance(meaning, str)}
    changed = [entry for entry, now in meanings(after) if meant.get(entry, now) != now]
    if changed:
        cause = str(say.builds_on(name=gone[0].key))
        raise CampaignError((entry.path, cause) for entry in changed)


def _identity(entry: CampaignEntry) -> tuple[str, tuple[str, ...]]:
    """What stays the same when an entry's text, or the spelling of its name, changes."""
    return entry.section, words(entry.key)


def _overrode_the_game(campaign: Campaign, entry: CampaignEntry) -> bool:
    """Whether it stood in for something of the game's own, which returns when it is removed."""
    rules = game(campaign.rules)
    if entry.section == "materials":
        return words(entry.key) in map(words, rules.tables.made_of)
    return entry.section == "rulings" or (
        entry.section == "objects" and rules.catalogue_rows.has(entry.key)
    )
