"""A critical total that is called out with a scene's words, or with an entry's name."""

import pytest

import sunderkit
from sunderkit import SunderError
from sunderkit.campaigns.campaign import Campaign
from sunderkit.campaigns.game import CampaignGame
from sunderkit.scenes.actions.words import SwingWords

PF2 = sunderkit.game("pf2")
ENTRIES = {"maul": "+7 to hit, maul, +4 damage, adamantine", "cleaver": "2d8 slashing, adamantine"}
HOUSE = CampaignGame.of(Campaign("Coast", "pf2", attacks=ENTRIES | {"grit": "1d6"}))


def test_the_word_critical_on_a_total_is_asked_about():
    with pytest.raises(SunderError, match="doubled already"):
        SwingWords(PF2, "critical").qualified(PF2.attack("38 slashing"))


@pytest.mark.parametrize("words", ["critical, doubled", "critical, before doubling"])
def test_words_may_say_whether_it_is_doubled(words):
    swing = SwingWords(PF2, words).qualified(PF2.attack("38 slashing"))
    assert swing == PF2.attack(f"38 slashing, {words}")


@pytest.mark.parametrize("text", ["38 cleaver, critical", "crit 38 maul", "24/2 maul"])
def test_a_question_about_an_entrys_total_keeps_the_entry(text):
    with pytest.raises(SunderError) as raised:
        HOUSE.act(text)
    texts = [raised.value.former_reading, *(each.text for each in raised.value.offers)]
    assert [HOUSE.act(each).adamantine for each in texts] == [True] * 3


@pytest.mark.parametrize("text", ["crit 38", "force 38, critical"])
def test_no_other_refusal_hides_the_question(text):
    with pytest.raises(SunderError) as raised:
        HOUSE.act(text)
    assert raised.value.former_reading == f"{text}, before doubling"
