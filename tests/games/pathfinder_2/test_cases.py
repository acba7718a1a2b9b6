"""Second edition's commands with their right answers."""

import pytest

ANSWERS = [
    ('show "wooden door"', {"stats": {"hardness": 10, "hp": 40, "bt": 20, "ac": None}}),
    ('show "thin wood"', {"stats": {"hardness": 3, "hp": 12, "bt": 6}}),
    ("show statue", {"stats": {"hardness": 7, "hp": 28, "bt": 14}}),
    ("show anvil", {"stats": {"hardness": 9, "hp": 36}}),
    ('show "wooden door, average lock"', {"stats": {"pick_dc": 25, "break_dc": 30}}),
    (
        'hit "wooden door" "25 slashing" "15 slashing" "40 slashing"',
        {
            "hits": [
                {"points": 15, "condition": "damaged", "breached": False},
                {"points": 5, "condition": "broken", "breached": True},
                {"condition": "destroyed", "remaining": 0},
            ]
        },
    ),
    ('hit "wall of ice" "7 slashing + 4 fire"', {"hits": [{"points": 16}]}),
    (
        'hit "idol, hardness 2, hp 30, resistance all 5" "7 slashing + 4 fire + 9 poison"',
        {"hits": [{"points": 0}]},
    ),
    (
        'hit "wall of stone" "20 slashing + 6 precision, critical, before doubling"',
        {"hits": [{"points": 6}]},
    ),
    ('hit "wooden door" "14 slashing, adamantine"', {"hits": [{"points": 9}]}),
    ('hit "iron door" "20 slashing, adamantine"', {"hits": [{"points": 2}]}),
    ('hit "haunt, hardness 0, hp 20, weakness vitality 5" "3 vitality"', {"hits": [{"points": 8}]}),
    (
        'odds "wooden door" "2d12+7 slashing" --within 2',
        {"possible": True, "chance": 0.52806712963, "median": 2, "p95": 4, "mean": 2.57830451},
    ),
    (
        'odds "wooden door, until destroyed" "2d12+7 slashing" --within 4',
        {"possible": True, "chance": 0.520708709424, "median": 4, "p95": 6, "mean": 4.565352872},
    ),
    (
        'odds "wooden slat wall" "2d12+7 slashing, razing" --within 3',
        {"possible": True, "chance": 0.613502282665, "median": 3, "p95": 4, "mean": 3.385902338},
    ),
    (
        'odds "trap, hardness 9, hp 60, bt 30, ac 20" "3x +15 to hit, 2d12+7 slashing" --within 2',
        {"possible": True, "chance": 0.809675623375, "median": 2, "p95": 3, "mean": 1.863529324},
    ),
    (
        'odds "trap, hardness 5, hp 20, ac 14, immune to critical hits" '
        '"2x +9 to hit, 1d6+4 piercing, agile, deadly d8" --within 3',
        {"possible": True, "chance": 0.290586388062, "median": 4, "p95": 7, "mean": 4.481941031},
    ),
    (
        'odds "trap, hardness 8, hp 40, ac 15" "+15 to hit, greatpick, +4 damage" --within 3',
        {"possible": True, "chance": 0.382486949172, "median": 4, "p95": 8, "mean": 4.347941079},
    ),
    (
        'odds "wooden door, simple lock" "pick +9" --within 5',
        {"possible": True, "chance": 0.559375, "median": 5, "p95": 10, "mean": 5.62},
    ),
    ('odds "wooden portcullis" "force +6" --within 3', {"mean": 3.272727273, "chance": 0.688375}),
    ('odds "masonry wall" "3d8+9 longsword"', {"verdict": "fails", "reasons": ["wrong-tool"]}),
]


@pytest.mark.parametrize(("command", "expected"), ANSWERS, ids=[case[0] for case in ANSWERS])
def test_answer(sunder, command, expected):
    sunder.expect(f"{command} -r pf2", expected)
