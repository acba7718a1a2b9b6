"""Keeping an object as a house entry, with the figures that it has now."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from sunderkit.campaigns.campaign import Campaign, by_words, read_name
from sunderkit.campaigns.game import CampaignGame
from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.games import game
from sunderkit.model.target import Target
from sunderkit.parsing.stored_figures import phrase_with_figures
from sunderkit.text import plain, quote
from sunderkit.vocabulary.names import words


def with_kept(campaign: Campaign, name: str, phrase: str, shown: Target) -> Campaign:
    """The campaign with a new house object that gives the figures of `shown`.

    Its `phrase` alone may not give them: it can build on the entry that it replaces, on one that
    has changed since, or on a substance that this campaign alters.
    """
    name = read_name(name)
    if shown.rules != campaign.rules:
        raise InvalidInputError(
            f"{quote(campaign.name)} is a campaign of {game(campaign.rules).title}, and this "
            f"object is from {game(shown.rules).title}."
        )
    with suppress(SunderError):  # The phrase may name another campaign's material.
        phrase = CampaignGame.of(campaign).object_parser.words(phrase).text

    def as_entry(text: str) -> Target:
        return CampaignGame.of(campaign.with_entry("objects", name, text)).target(name)

    house = CampaignGame.of(campaign)
    phrases = list(_phrases(house, phrase))
    found = {each: phrase_with_figures(house, each, shown, as_entry) for each in phrases}
    unchanged = (each for each in phrases if found[each] == each)
    if text := next(chain(unchanged, filter(None, found.values())), None):
        return campaign.with_entry("objects", name, text)
    raise InvalidInputError(
        f"As {quote(name)} in {campaign.name}, {quote(phrase)} would not have the figures that it "
        "has here. Choose another name, or add it on the campaign's page."
    )


def _phrases(house: CampaignGame, phrase: str) -> Iterator[str]:
    """Texts to try for the entry: the phrase, then that with any entry it names spelt out."""
    yield phrase
    with suppress(SunderError):
        typed, target = house.understand(phrase)
        entries = house.campaign.objects
        if target.house and (name := by_words(entries).get(words(typed.name))):
            yield str(typed.over(house.grammar.read(plain(entries[name], "entry"))))
