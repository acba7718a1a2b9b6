"""Dice notation, through the command line."""

import pytest

ANSWERS = [
    (
        'odds "post, soak 0, si 30" 1D20+4 --within 4',
        {"possible": True, "chance": 0.99553125, "median": 3, "p95": 4, "mean": 2.614508125},
    ),
    (
        'odds "post, soak 0, si 30" "1d20\u22122" --within 4',
        {"possible": True, "chance": 0.65375625, "median": 4, "p95": 7, "mean": 4.163806482},
    ),
    (
        'odds "post, soak 0, si 30" "1d6 + -1" --within 4',
        {"possible": True, "chance": 0.0, "median": 12, "p95": 17, "mean": 12.533336734},
    ),
    (
        'odds "post, soak 0, si 30" "d%" --within 4',
        {"possible": True, "chance": 0.99976249, "median": 1, "p95": 2, "mean": 1.334503877},
    ),
    (
        'odds "post, soak 0, si 30" 4d6kh3 --within 4',
        {"possible": True, "chance": 0.99954450721, "median": 3, "p95": 4, "mean": 2.971268575},
    ),
    (
        'odds "post, soak 0, si 30" 4d6dl1 --within 4',
        {"possible": True, "chance": 0.99954450721, "median": 3, "p95": 4, "mean": 2.971268575},
    ),
    (
        'odds "post, soak 0, si 30" 2d20kh --within 4',
        {"possible": True, "chance": 0.994897371602, "median": 3, "p95": 4, "mean": 2.661738719},
    ),
    (
        'odds "post, soak 0, si 30" 2d20kl1 --within 4',
        {"possible": True, "chance": 0.447995552852, "median": 5, "p95": 7, "mean": 4.826450248},
    ),
    (
        'odds "post, soak 0, si 30" "2d6ro<=2" --within 4',
        {"possible": True, "chance": 0.82856629196, "median": 4, "p95": 5, "mean": 4.080010723},
    ),
    (
        'odds "post, soak 0, si 30" 2d6rr1 --within 4',
        {"possible": True, "chance": 0.730816, "median": 4, "p95": 5, "mean": 4.221195783},
    ),
    (
        'odds "post, soak 0, si 30" 2d6min3 --within 4',
        {"possible": True, "chance": 0.768823945473, "median": 4, "p95": 5, "mean": 4.19928305},
    ),
    (
        'odds "post, soak 0, si 30" "1d6!" --within 4',
        {"possible": True, "chance": 0.046106371933, "median": 8, "p95": 11, "mean": 7.825387325},
    ),
    (
        'odds "post, soak 0, si 30" "(2d6+3)*2" --within 4',
        {"possible": True, "chance": 1.0, "median": 2, "p95": 3, "mean": 2.026234568},
    ),
    (
        'odds "post, soak 0, si 30" "3d10/2" --within 4',
        {"possible": True, "chance": 0.689711240091, "median": 4, "p95": 5, "mean": 4.237754901},
    ),
    (
        'odds "post, soak 0, si 30" "/r 2d6+3" --within 4',
        {"possible": True, "chance": 0.986312347584, "median": 3, "p95": 4, "mean": 3.466507705},
    ),
    (
        'odds "post, soak 0, si 30" "[[2d6+3]]" --within 4',
        {"possible": True, "chance": 0.986312347584, "median": 3, "p95": 4, "mean": 3.466507705},
    ),
    (
        'odds "post, soak 0, si 30" "10 (2d6 + 3) slashing damage" --within 4',
        {"possible": True, "chance": 0.986312347584, "median": 3, "p95": 4, "mean": 3.466507705},
    ),
    (
        'odds "post, soak 0, si 30" "2d6[slashing]+3" --within 4',
        {"possible": True, "chance": 0.986312347584, "median": 3, "p95": 4, "mean": 3.466507705},
    ),
    ('hit "post, soak 0, si 30" 1d1+100-100', {"hits": [{"points": 1}]}),
    ('hit "post, soak 0, si 30" "10*6"', {"hits": [{"points": 60}]}),
    (
        'hit "post, soak 0, si 30" "3x 4"',
        {"hits": [{"points": 4}, {"points": 4}, {"points": 4}], "remaining": 18, "breached": False},
    ),
]


@pytest.mark.parametrize(("command", "expected"), ANSWERS, ids=[case[0] for case in ANSWERS])
def test_answer(sunder, command, expected):
    sunder.expect(f"{command} -r alacrity", expected)


@pytest.mark.parametrize(
    ("command", "mention"),
    [
        ('odds "post, soak 0, si 30" "2d6ro<2"', "<="),
        ('odds "post, soak 0, si 30" 1d0', "1d0"),
        ('odds "post, soak 0, si 30" 999999999d6', "200"),
        ('hit "post, soak 0, si 30" "4/0"', "zero"),
        ('hit "post, soak 0, si 30" 2d6+', "2d6+"),
        ('odds "post, soak 0, si 30" "1d6rr<=6"', "rr"),
    ],
)
def test_refusal(sunder, command, mention):
    assert mention in sunder.refusal(f"{command} -r alacrity")
