"""Keeping an object as a house entry, with the figures that it has now."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from itertools import product

from sunderkit.campaigns.campaign import Campaign, by_words, read_name
from sunderkit.campaigns.game import CampaignGame
from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.games import game
from sunderkit.model.strict_text import strict_object
from sunderkit.model.target import Target
from sunderkit.reading.names import words
from sunderkit.text import plain, quote


def with_kept(campaign: Campaign, name: str, phrase: str, shown: Target) -> Campaign:
    """With an entry that gives the figures of `shown`.

    The phrase alone may not: it can build on the entry that it replaces, on one that has changed
    since, or on a substance that this campaign alters.
    """
    name = read_name(name)
    if shown.rules != campaign.rules:
        raise InvalidInputError(
            f"{quote(campaign.name)} is a campaign of {game(campaign.rules).title}, and this "
            f"object is from {game(shown.rules).title}."
        )
    with suppress(SunderError):  # It may have a material of another campaign's.
        phrase = strict_object(CampaignGame.of(campaign), phrase).text
    for text in _phrases(campaign, phrase, shown):
        after = campaign.with_entry("objects", name, text)
        with suppress(SunderError):
            kept = CampaignGame.of(after).target(name)
            if (kept.figures, kept.layers) == (shown.figures, shown.layers):
                return after
    raise InvalidInputError(
        f"As {quote(name)} in {campaign.name}, {quote(phrase)} would not have the figures that it "
        "has here. Choose another name, or add it on the campaign's page."
    )


def _phrases(campaign: Campaign, phrase: str, shown: Target) -> Iterator[str]:
    """As typed, then with the entry under it spelt out, then each with its figures written in."""
    yield phrase
    house, phrases = CampaignGame.of(campaign), []
    with suppress(SunderError):
        phrases.append(house.grammar.read(plain(phrase, "object")))
        typed, target = house.understand(phrase)
        if target.house:
            under = campaign.objects[by_words(campaign.objects)[words(typed.name)]]
            phrases.append(typed.over(house.grammar.read(plain(under, "entry"))))
    yield from map(str, phrases[1:])
    *others, points = house.phrase_type.every_figure
    figures = {key: getattr(shown, key) for key in others}
    # With its main figures typed, an estimate is a custom object, and needs its others typed too.
    typable = {each.name for each in fields(house.phrase_type)} - {points}
    all_figures = {key: n for key, n in shown.stats.items() if key in typable and n is not None}
    for written, each, amount in product(
        (figures, all_figures), phrases, (shown.layers[0], shown.points)
    ):
        yield str(each.changed(**written, **{points: amount}))
