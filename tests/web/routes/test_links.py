"""An address that holds a question opens as a preview, with the same answer each time."""

import re
from urllib.parse import parse_qs

import pytest

from sunderkit.scenes import Add, Deadline, SetAttacker, SetUp

# Links as release 0.2.0 wrote them, each with what that release showed for it.
RELEASED = {
    "rules=alacrity&object=strong+wooden+door&hit=9&hit=2d10+%2348213"
    "&attack=2d10&attack=1d10%2B3&within=3": (
        ["Soak 5 · SI 25", "12 of 25", "2d10 [4, 10] = 14"],
        ["98.7% to break it within 3 rounds", "1.8 rounds on average"],
    ),
    "rules=epic-path&object=solid+iron+door&hit=%2B35+sunder+%23907&hit=52+sunder"
    "&attack=2x+%2B30+sunder&within=4&damage=3&scene=7&card=2&since=31": (
        ["DC 45 · Durability 15", "9 of 15", "1d20 [13] = 13"],
        ["1.6% to break it within 4 rounds", "12 rounds on average"],
    ),
    "rules=5e&object=large+iron+door%2C+hp+90&hit=%2B12+to+hit%2C+2d6%2B3+slashing+%235"
    "&hit=3d6+fire&attack=2x+%2B7+to+hit%2C+2d6%2B4+bludgeoning&within=1min"
    "&way=force+%2B5%2C+dc+22": (
        ["AC 19 · HP 90", "66 of 90", "2d6 [3, 6] + 2d6 [3, 6] + 3 = 21", "3d6 [1, 1, 1] = 3"],
        ["93% to break it within 10 rounds", "20% a try, 5 rounds on average, 89% in time"],
    ),
    "rules=pf1&object=strong+wooden+door&hit=2d6%2B3+slashing+%23311&attack=1d8%2B6+slashing"
    "&within=1h&pace=20min&route=stone+wall&chance=70": (
        ["Hardness 5 · HP 20", "16 of 20", "2d6 [3, 3] + 3 = 9"],
        ["59% to break it within 3 rounds (1 hour)", "3.4 rounds on average"],
    ),
    "rules=pf1&object=masonry+wall%2C+3+ft+thick&attack=2d6%2B9+bludgeoning&within=60"
    "&catalogue=true&damage=100": (
        ["Hardness 8 · HP 270", "170 of 270"],
        ["Even odds by 22 rounds", "21.7 rounds on average"],
    ),
    "rules=pf2&object=wooden+door%2C+good+lock&attack=pick+%2B19&within=2&successes=3": (
        ["Hardness 10 · HP 40", "3 of 5 successes"],
        ["30% to get through within 2 rounds", "3.8 rounds on average"],
    ),
    "rules=pf2&object=stuck+wooden+door&within=2&way=force+%2B3&jammed=true": (
        ["40 of 40", "It is jammed"],
        ["58% to get through within 2 rounds", "35% a try, 2.9 rounds on average"],
    ),
    "object=rope&hit=1d4+%232&attack=1d4&within=2": (
        ["Soak 0 · SI 5", "4 of 5", "1d4 [1] = 1"],
        ["81% to break it within 2 rounds"],
    ),
}


def opened(screen, address):
    """The preview and the odds that the page at an address goes on to fetch."""
    page = screen.page(address)
    rules, question = page.values("data-rules")[0], page.values("data-question")[0]
    asked = parse_qs(question) | {"rules": rules}
    return screen.top_box(asked["object"][0], **asked), screen.odds(**asked)


@pytest.mark.parametrize("path", ["/", "/plan"])
@pytest.mark.parametrize("link", RELEASED, ids=lambda link: link[:30])
def test_a_link_from_the_last_release_has_the_same_figures_rolls_and_odds(
    screen, store, path, link
):
    for part, expected in zip(opened(screen, f"{path}?{link}"), RELEASED[link], strict=True):
        assert [each for each in expected if each not in part.text] == []
    assert store.scenes() == []


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"hit": ["3", "oops"]}, "Hit 2 cannot be made"),
        ({"hit": ["0"] * 201}, "200 hits at most"),
        ({"damage": "-3"}, "no number"),
    ],
)
def test_a_bad_address_names_its_fault(screen, more, cause):
    assert cause in screen.top_box("rope", rules="alacrity", **more).text


@pytest.mark.parametrize("attack", [None, "1d8+9 slashing", "pick +19"])
def test_a_cards_link_has_its_progress_and_its_odds(screen, store, attack):
    crew = [SetAttacker("Ann", attack, on=1)] if attack else []
    progress = SetUp(1, damage=5, successes=3, jammed=True)
    store.new("S", "pf2", actions=[Add("wooden door, good lock"), progress, *crew, Deadline(4)])
    ways = ["pick +17", "force +24"]
    [link] = screen.part("objects/1/share", scene=1, way=ways).values("data-link")
    preview, odds = opened(screen, link)
    assert "35 of 40" in preview.text
    assert "3 of 5 successes" in preview.text
    assert "It is jammed" in preview.text
    assert odds.result == screen.odds(1, scene=1, way=ways).result


def test_a_campaigns_card_has_a_second_link_that_needs_no_campaign(screen, store):
    store.campaigns.new("Coast", "alacrity")
    store.campaigns.set("Coast", "objects", "cell door", "strong wooden door, si 30")
    store.campaigns.set("Coast", "party", "Bron.axe", "2d10 slashing")
    crew = [SetAttacker("Bron", on="cell door"), Deadline(4)]
    store.new("S", "Coast", actions=[Add("cell door", damage=4), *crew])
    own, plain = screen.part("objects/2/share", scene=1).values("data-link")
    verdict = re.search(r'class="verdict.*?</p>', opened(screen, own)[1].result)[0]
    store.campaigns.delete("Coast")
    preview, odds = opened(screen, plain)
    assert "26 of 30" in preview.text
    assert verdict in odds.result
