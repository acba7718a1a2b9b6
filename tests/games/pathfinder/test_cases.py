"""Pathfinder's commands with their right answers."""

import pytest

ANSWERS = [
    ('show "strong wooden door"', {"stats": {"hardness": 5, "hp": 20, "break_dc": 23}}),
    ('show "locked strong wooden door, arcane lock, hold portal"', {"stats": {"break_dc": 35}}),
    ('show "stone, 4 in thick"', {"stats": {"hardness": 8, "hp": 60}}),
    ('show "masonry wall"', {"stats": {"hp": 90}}),
    ('show "+2 one-handed blade"', {"stats": {"hardness": 14, "hp": 25}}),
    ('show "magically treated paper wall"', {"stats": {"hp": 51, "break_dc": 21}}),
    ('show "hewn stone wall, 1 ft thick"', {"stats": {"hp": 180, "break_dc": 50}}),
    (
        'hit "wooden wall" "30 cold" "30 acid" "30 fire, effective" "21 piercing, ranged"',
        {
            "hits": [{"points": 10}, {"points": 10}, {"points": 25}, {"points": 5}],
            "remaining": 10,
            "breached": False,
        },
    ),
    ('hit "iron door" "12 slashing, adamantine"', {"hits": [{"points": 12}]}),
    ('hit "adamantine, 1 in thick" "25 slashing, adamantine"', {"hits": [{"points": 5}]}),
    ('hit "iron door" "40 nonlethal"', {"hits": [{"points": 0}]}),
    ('hit "iron door" "12 slashing + 7 fire"', {"hits": [{"points": 5}]}),
    (
        'hit "strong wooden door" 14 6 15',
        {
            "hits": [
                {"remaining": 11},
                {"remaining": 10, "condition": "broken", "breached": False},
                {"condition": "destroyed", "breached": True},
            ]
        },
    ),
    (
        'odds "strong wooden door" "1d8+9 slashing" --within 2',
        {"possible": True, "chance": 0.234375, "median": 3, "p95": 4, "mean": 2.833984375},
    ),
    (
        'odds "strong wooden door" 1d8+9 --within 3 --or "force +6"',
        {"alternatives": [{"per_try": 0.2, "chance": 0.488}]},
    ),
]


@pytest.mark.parametrize(("command", "expected"), ANSWERS, ids=[case[0] for case in ANSWERS])
def test_answer(sunder, command, expected):
    sunder.expect(f"{command} -r pf1", expected)
