"""An object entry cannot go while another builds on it."""

from contextlib import suppress

from sunderkit.campaigns.campaign import Campaign, by_words
from sunderkit.campaigns.wording import say
from sunderkit.errors import CampaignError, SunderError
from sunderkit.games import game
from sunderkit.reading.names import words
from sunderkit.text import plain


def check_nothing_builds_on_removed(before: Campaign, after: Campaign) -> None:
    """The other's phrase might still read, but as an estimate with other figures."""
    rules, kept = game(after.rules), by_words(after.objects)
    gone = {
        key: name
        for key, name in by_words(before.objects).items()
        if key not in kept and not rules.table.has(name)
    }
    faults = []
    for key, text in after.objects.items() if gone else ():
        with suppress(SunderError):
            under = gone.get(words(rules.grammar.read(plain(text, "entry")).name))
            if under and before.objects.get(key) == text:
                faults.append((f"objects.{key}", str(say.builds_on(name=under))))
    if faults:
        raise CampaignError(faults)
