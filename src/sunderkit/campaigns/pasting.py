"""An entry that was pasted from a book is stored as the phrase that it was read as."""

from dataclasses import replace

from sunderkit import limits
from sunderkit.campaigns.campaign import Campaign, CampaignEntry
from sunderkit.campaigns.game import CampaignGame
from sunderkit.errors import CampaignError, SunderError
from sunderkit.games import game
from sunderkit.parsing.reading import StrictText
from sunderkit.text import one_line


def _text_to_store(house: CampaignGame, section: str, text: str) -> StrictText:
    """The strict text for an entry of a section other than the rulings."""
    if section == "objects":
        return house.object_parser.words(text)
    if section != "materials":
        try:
            return game(house.rules).read_act(text)
        except SunderError:
            # Text short enough to be typed may name other entries, so it is checked later.
            if len(text) > limits.TEXT:
                raise
    return StrictText(one_line(text, "entry"))


def with_entry_read(campaign: Campaign, section: str, key: str, value: object) -> Campaign:
    """The campaign with the entry set to its strict text, and `remarks` on any paste."""
    after = campaign.with_entry(section, key, value)
    if not (entry := after.entry(section, key)) or entry.section == "rulings":
        return after
    try:
        strict = _text_to_store(CampaignGame.of(campaign), entry.section, entry.value)
    except SunderError as refusal:
        raise CampaignError([(entry.path, str(refusal))]) from refusal
    return replace(campaign.with_entry(section, key, strict.text), remarks=strict.lines)


def with_pastes_read(campaign: Campaign) -> tuple[Campaign, dict[CampaignEntry, SunderError]]:
    """The campaign with every entry as strict text, and the refusal for each that does not read.

    Those entries are left as they are. The campaign's `remarks` say how each paste was read.
    """
    house, faults = CampaignGame.of(campaign), {}
    remarks: list[str] = []
    for entry in (each for each in campaign.entries() if each.section != "rulings"):
        try:
            strict = _text_to_store(house, entry.section, entry.value)
        except SunderError as refusal:
            faults[entry] = refusal
            continue
        if strict.text != entry.value:
            campaign = campaign.with_entry(entry.section, entry.key, strict.text)
        if strict.is_pasted:
            remarks.append(f"{entry.path}: {' '.join(strict.lines)}")
    return replace(campaign, remarks=tuple(remarks)), faults
