"""Epic Path's commands with their right answers."""

import pytest

ANSWERS = [
    ('show "sturdy wood door"', {"stats": {"dc": 23, "needs_sunder": False}, "layers": [5]}),
    ('show "Cage Door (Iron)"', {"stats": {"dc": 40, "needs_sunder": True}, "layers": [8]}),
    ("show portcullis", {"stats": {"dc": 45}, "layers": [10]}),
    ('show "brick wall"', {"stats": {"dc": 40, "needs_sunder": True}, "layers": [30]}),
    ("show palisade", {"stats": {"dc": 30, "needs_sunder": False}, "layers": [40]}),
    ('show "a wooden barrel"', {"stats": {"dc": 19}, "layers": [2]}),
    ('show "force wall"', {"stats": {"dc": 100, "needs_sunder": False}, "layers": [1]}),
    ('show "large adamantine solid iron door"', {"stats": {"dc": 55}, "layers": [25]}),
    ('show "solid iron door made of adamantine"', {"stats": {"dc": 50}, "layers": [20]}),
    ('show "mithral manacles"', {"stats": {"dc": 23}, "layers": [1]}),
    ('show "gold chain"', {"stats": {"dc": 8}, "layers": [1]}),
    ('show "gold-inlaid chain"', {"stats": {"dc": 23}, "layers": [4]}),
    (
        'show "basic wood door inlaid with silver"',
        {"stats": {"dc": 19, "needs_sunder": False}, "layers": [4]},
    ),
    ('show "tiny rope"', {"stats": {"dc": 12}, "layers": [1]}),
    ('show "small wooden chest"', {"stats": {"dc": 19}, "layers": [1]}),
    ('show "large reinforced chest"', {"stats": {"dc": 28}, "layers": [9]}),
    ('show "titanic natural stone"', {"stats": {"dc": 80}, "layers": [300]}),
    ('show "glassteel plate glass window"', {"stats": {"dc": 38}, "layers": [24]}),
    ('show "cold iron portcullis"', {"stats": {"dc": 45}, "layers": [10]}),
    ('show "siegestone rough stone wall"', {"stats": {"dc": 49}, "layers": [57]}),
    (
        'show "sturdy wood door reinforced with adamantine"',
        {"stats": {"dc": 25, "needs_sunder": True}, "layers": [7]},
    ),
    (
        'show "sturdy wood door, reinforced with mithral"',
        {"stats": {"dc": 23, "needs_sunder": True}, "layers": [5]},
    ),
    (
        'show "ironwood sturdy wood door"',
        {"stats": {"dc": 45, "needs_sunder": False}, "layers": [15]},
    ),
    ('show "sturdy wood shutters"', {"stats": {"dc": 23}, "layers": [3]}),
    ("show shutters", {"stats": {"dc": 19}, "layers": [2]}),
    (
        'show "castle curtain wall with buttresses and ramparts, 15 ft thick"',
        {"stats": {"dc": 80}, "layers": [100, 100, 100]},
    ),
    ('show "iron curtain wall with ramparts"', {"stats": {"dc": 95}, "layers": [195]}),
    ('show "brick wall, 1 ft thick"', {"stats": {"dc": 40}, "layers": [6]}),
    ('show "brick wall, 7\' thick"', {"stats": {"dc": 40}, "layers": [30, 12]}),
    ('show "mud brick wall, 6 in thick"', {"stats": {"dc": 35}, "layers": [3]}),
    ('show "large brick wall, 2 feet thick"', {"stats": {"dc": 45}, "layers": [14]}),
    ('show "dirt, 15 ft deep"', {"stats": {"dc": 17}, "layers": [25, 25, 25]}),
    ('show "wooden planks"', {"stats": {"dc": 25}, "layers": [10]}),
    ('show "wooden planks, 1 ft thick"', {"stats": {"dc": 25}, "layers": [20]}),
    (
        'show "longsword, weapon, made of metal, defense 27"',
        {"stats": {"dc": 27, "needs_sunder": True}, "layers": [1]},
    ),
    (
        'show "war wagon, vehicle, dc 30, durability 12"',
        {"stats": {"dc": 30, "needs_sunder": False}, "layers": [12]},
    ),
    (
        'hit "beam and post wall" 24 25 29 30 35',
        {
            "hits": [{"points": 0}, {"points": 1}, {"points": 1}, {"points": 2}, {"points": 3}],
            "remaining": 23,
            "breached": False,
        },
    ),
    (
        'hit manacles "22 sunder" "23 sunder" "27 sunder" "28 sunder"',
        {
            "hits": [{"points": 0}, {"points": 1}, {"points": 1}, {"points": 2}],
            "remaining": 0,
            "breached": True,
        },
    ),
    ("hit manacles 31", {"hits": [{"points": 0}], "remaining": 3, "breached": False}),
    ('hit manacles "31 allowed"', {"hits": [{"points": 2}]}),
    ('hit manacles "31 siege"', {"hits": [{"points": 2}]}),
    ('hit rope "500 slashing"', {"hits": [{"points": 0}], "remaining": 1, "breached": False}),
    ("hit rope 10d6+40", {"hits": [{"points": 0}], "remaining": 1, "breached": False}),
    ('hit "iron wall" "3 points"', {"hits": [{"points": 3}], "remaining": 77, "breached": False}),
    (
        'hit "rough stone wall" "+35 sunder, take 10"',
        {"hits": [{"points": 1}], "remaining": 49, "breached": False},
    ),
    ('show "iron chain"', {"stats": {"dc": 23}, "layers": [4]}),
    ('show "glass bottle"', {"stats": {"dc": 12}, "layers": [1]}),
    ('show "iron bars"', {"stats": {"dc": 28}, "layers": [4]}),
    ('show "thatched roof"', {"stats": {"dc": 15}, "layers": [2]}),
    ('show "wooden shutters"', {"stats": {"dc": 19}, "layers": [2]}),
    ('show "10 ft thick brick wall"', {"stats": {"dc": 40}, "layers": [30, 30]}),
    ('show "earth, 10 ft deep"', {"stats": {"dc": 17}, "layers": [25, 25]}),
    (
        'show "iron gate, dc 45, durability 10"',
        {"stats": {"dc": 45, "needs_sunder": True}, "layers": [10]},
    ),
    (
        'hit "steel chest" "3 siege damage" "28 with a sunder weapon" "28 heavy pick" '
        '"28 nat 20, sunder" "40 nat 1, sunder"',
        {
            "hits": [{"points": 3}, {"points": 1}, {"points": 1}, {"points": 2}, {"points": 0}],
            "remaining": 1,
            "breached": False,
        },
    ),
    ("odds rope -2", {"possible": True, "median": 2, "p95": 7, "mean": 2.857142857}),
    (
        'hit "brick wall, 7 ft thick" "29 points" "50 sunder"',
        {"hits": [{"points": 29}, {"points": 3}], "remaining": 12, "breached": False},
    ),
    (
        'odds "sturdy wood door" +15 --within 4',
        {"possible": True, "chance": 0.5616125, "median": 4, "p95": 8, "mean": 4.553115733},
    ),
    (
        'odds "sturdy wood door" "d20+15, no naturals" --within 4',
        {"possible": True, "chance": 0.5432375, "median": 4, "p95": 8, "mean": 4.644148961},
    ),
    (
        "odds rope +30 --within 1",
        {"possible": True, "chance": 0.95, "median": 1, "p95": 1, "mean": 1.052631579},
    ),
    (
        'odds "cage door" "+14 sunder"',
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
        'odds "cage door" "+15 sunder"',
        {
            "possible": True,
            "median": 154,
            "p95": 260,
            "mean": 160.0,
            "verdict": "roll",
            "reasons": ["uncertain"],
        },
    ),
    (
        'odds "cage door" +40',
        {"possible": False, "mean": None, "median": None, "p95": None, "verdict": "fails"},
    ),
    (
        'odds "natural stone" "+35 sunder" --within 400',
        {"possible": True, "chance": 0.004874579579, "median": 500, "p95": 570, "mean": 500.9375},
    ),
    (
        'odds "iron-bound wood door" "+12 sunder" "+15 sunder" "+18 sunder" +20 --within 10',
        {"possible": True, "chance": 0.338244147598, "median": 12, "p95": 22, "mean": 13.041436801},
    ),
    (
        'odds "brick wall, 12 ft thick" "+45 sunder" "+31 sunder" --within 16',
        {"possible": True, "chance": 0.587413497557, "median": 16, "p95": 19, "mean": 16.219403695},
    ),
    (
        'odds "rocks and dirt, 60 ft deep" "3x +12 take 10" --pace 10min',
        {"possible": True, "median": 120, "p95": 120, "mean": 120.0, "mean_seconds": 72000.0},
    ),
    (
        'odds "rough stone wall" "+35 sunder take 10"',
        {
            "possible": True,
            "median": 50,
            "p95": 50,
            "mean": 50.0,
            "mean_seconds": 300.0,
            "verdict": "narrate",
        },
    ),
    (
        'compare "cage door" "tile roof" "wooden planks" --by "+14 sunder"',
        [{"mean": 13.04686875}, {"mean": 48.90625}, {"possible": False}],
    ),
]


@pytest.mark.parametrize(("command", "expected"), ANSWERS, ids=[case[0] for case in ANSWERS])
def test_answer(sunder, command, expected):
    sunder.expect(f"{command} -r epic-path", expected)


@pytest.mark.parametrize(
    ("command", "mention"),
    [
        ('show "adamantine basic wood door"', "reinforced with"),
        ('show "reinforced iron"', "solid iron door"),
        ('show "palisade wall with ramparts"', "curtain"),
        ('show "solid iron door, 2 ft thick"', "thick"),
        ('show "brick wall, 10 thick"', "ft"),
        ('show "natural stone, 1000000 ft thick"', "100"),
    ],
)
def test_refusal(sunder, command, mention):
    assert mention in sunder.refusal(f"{command} -r epic-path")
