"""Fifth edition's commands with their right answers."""

import pytest

ANSWERS = [
    ('show "large resilient stone"', {"stats": {"ac": 17, "hp": 27}}),
    ('show "wooden door"', {"stats": {"ac": 15, "hp": 18}}),
    ('show "large iron door"', {"stats": {"ac": 19, "hp": 27}}),
    ("show manacles", {"stats": {"ac": 19, "hp": 15, "break_dc": 25}}),
    ('show "wall of stone, 3 in thick"', {"stats": {"hp": 90}}),
    ("show galley", {"stats": {"ac": 15, "hp": 500, "threshold": 20}}),
    (
        "hit keelboat 9 10 11",
        {
            "hits": [{"points": 0}, {"points": 10}, {"points": 11}],
            "remaining": 79,
            "breached": False,
        },
    ),
    (
        'hit "idol, ac 17, hp 50, resistant to fire, vulnerable to fire" "23 fire"',
        {"hits": [{"points": 22}]},
    ),
    ('hit door "9 poison + 4 slashing"', {"hits": [{"points": 4}]}),
    ('hit "wall of ice" "7 fire + 7 cold"', {"hits": [{"points": 14}]}),
    ('hit keelboat "6 bludgeoning, siege"', {"hits": [{"points": 12}]}),
    (
        'odds "iron door" "+7 to hit, 1d12+4 slashing" --within 3',
        {"possible": True, "chance": 0.376437307099, "median": 4, "p95": 10, "mean": 4.800911578},
    ),
    (
        'odds "galley, hp 60" "+6 to hit, 2d6+4, advantage" --within 50',
        {
            "possible": True,
            "chance": 0.224439774014,
            "median": 82,
            "p95": 191,
            "mean": 91.671087533,
        },
    ),
    ('odds manacles 1d4 --or "force +5"', {"alternatives": [{"per_try": 0.05}]}),
]


@pytest.mark.parametrize(("command", "expected"), ANSWERS, ids=[case[0] for case in ANSWERS])
def test_answer(sunder, command, expected):
    sunder.expect(f"{command} -r 5e", expected)


@pytest.mark.parametrize(
    ("command", "mention"),
    [
        ('show "huge resilient stone"', "section"),
    ],
)
def test_refusal(sunder, command, mention):
    assert mention in sunder.refusal(f"{command} -r 5e")
