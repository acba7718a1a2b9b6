"""Alacrity's commands with their right answers."""

import pytest

ANSWERS = [
    ('show "strong wooden door"', {"stats": {"soak": 5, "si": 25}, "layers": [25]}),
    ('show "  Strong WOOD Door "', {"layers": [25]}),
    ("show manacles", {"stats": {"soak": 10, "si": 20}}),
    ('show "large reinforced chest"', {"stats": {"soak": 5, "si": 25}}),
    ('show "thin stone wall, 3 sections"', {"layers": [50, 50, 50]}),
    ('show "strong wooden door si 30"', {"stats": {"soak": 5, "si": 30}}),
    ('show "crystal orb, made of glass, soak 2, si 4"', {"stats": {"soak": 2}, "layers": [4]}),
    (
        'hit "strong wooden door" 14 4',
        {"hits": [{"points": 9}, {"points": 0}], "remaining": 16, "breached": False},
    ),
    (
        'hit "strong wooden door" 5 6',
        {"hits": [{"points": 0}, {"points": 1}], "remaining": 24, "breached": False},
    ),
    ('hit "strong wooden door" 40', {"hits": [{"points": 35}], "remaining": 0, "breached": True}),
    (
        'hit "thin stone wall" "20 slashing"',
        {"hits": [{"points": 6}], "remaining": 44, "breached": False},
    ),
    ('hit "thin stone wall" "13 piercing"', {"hits": [{"points": 2}]}),
    ('hit "thin stone wall" "9 slashing"', {"hits": [{"points": 0}]}),
    ('hit "thin stone wall" "20 bludgeoning"', {"hits": [{"points": 12}]}),
    ('hit "thin stone wall" 20', {"hits": [{"points": 12}]}),
    ('hit "strong wooden door" "8 fire"', {"hits": [{"points": 6}]}),
    ('hit "strong wooden door" "8 magic fire"', {"hits": [{"points": 16}]}),
    ('hit "strong wooden door, warded" "8 magic fire"', {"hits": [{"points": 6}]}),
    ('hit "strong wooden door" "8 magic fire, apply soak"', {"hits": [{"points": 6}]}),
    ('hit "strong wooden door, resistant to fire" "12 fire"', {"hits": [{"points": 3}]}),
    ('hit "iron chain" "7 force"', {"hits": [{"points": 7}]}),
    ('hit "iron chain" "7 acid"', {"hits": [{"points": 0}]}),
    ('hit "iron chain, warded" "7 powerful acid"', {"hits": [{"points": 7}]}),
    ('hit "iron chain" "7 sonic"', {"hits": [{"points": 0}]}),
    ('hit "orb, made of glass, soak 2, si 9" "7 sonic"', {"hits": [{"points": 7}]}),
    ('hit "strong wooden door" "7 slashing + 4 bludgeoning"', {"hits": [{"points": 6}]}),
    ('hit "strong wooden door" "4 slashing + 3 powerful acid"', {"hits": [{"points": 3}]}),
    ('hit "strong wooden door" "3 slashing + 6 fire"', {"hits": [{"points": 8}]}),
    ('hit "strong wooden door" "6 fire + 3 slashing"', {"hits": [{"points": 8}]}),
    ('hit "thin stone wall" "7 slashing + 6 piercing"', {"hits": [{"points": 2}]}),
    ('hit rope "5[fire]+5[cold]-15[fire]"', {"hits": [{"points": 5}]}),
    ("hit rope 1d1-3", {"hits": [{"points": 0}], "remaining": 5, "breached": False}),
    ('hit "iron chain" "4 piercing, ignore soak"', {"hits": [{"points": 4}]}),
    (
        'hit "thin stone wall, 2 sections" 100 18',
        {"hits": [{"points": 92}, {"points": 10}], "remaining": 40, "breached": False},
    ),
    (
        'odds "strong wooden door" "4d10 slashing"',
        {
            "possible": True,
            "median": 2,
            "p95": 3,
            "mean": 2.027180719,
            "verdict": "narrate",
            "reasons": ["no-pressure"],
        },
    ),
    (
        'odds "reinforced wooden door" 2d10 --within 4',
        {
            "possible": True,
            "chance": 0.1009878,
            "median": 6,
            "p95": 9,
            "mean": 6.358515796,
            "verdict": "roll",
            "reasons": ["time"],
        },
    ),
    (
        'odds "reinforced wooden door" 2d10 4d10 --within 2',
        {"possible": True, "chance": 0.882196914256, "median": 2, "p95": 3, "mean": 2.067757079},
    ),
    (
        'odds "strong wooden door" 1d8',
        {"possible": True, "median": 33, "p95": 49, "mean": 34.222222203},
    ),
    (
        'odds "strong wooden door" "4d10, 60% to hit" --within 3',
        {"possible": True, "chance": 0.622626687864, "median": 3, "p95": 7, "mean": 3.378634532},
    ),
    (
        'odds "strong wooden door" "2d10 slashing + 1d10 fire" --within 2',
        {"possible": True, "chance": 0.815125, "median": 2, "p95": 3, "mean": 2.04281895},
    ),
    (
        'odds "thick stone wall" "2d10 piercing"',
        {
            "possible": True,
            "median": 63,
            "p95": 77,
            "mean": 63.585301214,
            "verdict": "fails",
            "reasons": ["wrong-tool"],
        },
    ),
    (
        'odds "iron chain" 1d10',
        {
            "possible": False,
            "mean": None,
            "median": None,
            "p95": None,
            "verdict": "fails",
            "reasons": ["never"],
        },
    ),
    (
        'odds "iron manacles" 2d10',
        {"possible": True, "median": 10, "p95": 17, "mean": 10.114078513, "verdict": "narrate"},
    ),
    (
        'odds "iron manacles, soak 11" 2d10',
        {
            "possible": True,
            "median": 13,
            "p95": 23,
            "mean": 13.333196937,
            "verdict": "roll",
            "reasons": ["uncertain"],
        },
    ),
    (
        'odds "thin stone wall" "6d10 slashing"',
        {
            "possible": True,
            "median": 5,
            "p95": 6,
            "mean": 4.580993257,
            "verdict": "roll",
            "reasons": ["uncertain"],
        },
    ),
    (
        'odds "castle wall" 1d10',
        {
            "possible": True,
            "median": 333,
            "p95": 401,
            "mean": 334.444444444,
            "verdict": "fails",
            "reasons": ["wrong-tool"],
        },
    ),
    (
        'hit "strong wooden door" "14 axe" "14 dmg"',
        {"hits": [{"points": 9}, {"points": 9}], "remaining": 7, "breached": False},
    ),
    ('hit "thin stone wall" "20 slash"', {"hits": [{"points": 6}]}),
    (
        'hit "stone door, soak 8, si 60" "20 slashing"',
        {"hits": [{"points": 6}], "remaining": 54, "breached": False},
    ),
    ('show "iron-bound chest"', {"stats": {"soak": 5, "si": 25}}),
    ('show "gate, soak 2, si 9"', {"name": "gate"}),
    (
        'hit "iron chain, warded against fire" "7 magic fire" "7 magic cold"',
        {"hits": [{"points": 0}, {"points": 7}]},
    ),
    (
        'odds "iron gate bars" 2d10 --within 3',
        {
            "possible": True,
            "chance": 0.0,
            "median": 19,
            "p95": 29,
            "mean": 19.204545031,
            "verdict": "fails",
            "reasons": ["not-in-time"],
        },
    ),
    ('odds "strong wooden door" 4d10 --stake plot', {"verdict": "roll", "reasons": ["plot"]}),
    (
        'odds "strong wooden door" 2d10 --within 4 '
        '--or "force, strength 10, difficulty 12" --or "pick 60%"',
        {
            "alternatives": [
                {"per_try": 0.45, "mean": 2.2222222222222223, "chance": 0.90849375},
                {"per_try": 0.6, "chance": 0.9744},
            ]
        },
    ),
    ('odds "vault, soak 79, si 1" 8d10', {"mean": 100000000.0, "possible": True}),
    ('tune "strong wooden door" 2d10 --within 4 --chance 70', {"points": 20, "chance": 0.72809686}),
]


@pytest.mark.parametrize(("command", "expected"), ANSWERS, ids=[case[0] for case in ANSWERS])
def test_answer(sunder, command, expected):
    sunder.expect(f"{command} -r alacrity", expected)


@pytest.mark.parametrize(
    ("command", "mention"),
    [
        ('show "strong wodden door, soak 5, si 30"', "strong wooden door"),
        ('show "strong wodden door"', "strong wooden door"),
        ('show "wooden"', "simple wooden door"),
        ('hit "strong wooden door" "14 slahsing"', "slashing"),
        ('show "zorble, si 4"', "soak"),
        ('show "strong wooden door, zorp"', "zorp"),
    ],
)
def test_refusal(sunder, command, mention):
    assert mention in sunder.refusal(f"{command} -r alacrity")
