"""One read gives the value, its strict text, and how it was read."""

import pytest

import sunderkit
from sunderkit.parsing.pasted.objects import ObjectReader
from sunderkit.web.pages.finding import BoxQuestion, found_part

PF1, FIFTH = sunderkit.game("pf1"), sunderkit.game("5e")
SENTENCE = "The iron door has hardness 10 and 60 hit points. It smells of rust."
STAT_LINE = "Maul. Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 10 (2d6 + 3) bludgeoning damage"


@pytest.mark.parametrize("text", ["Iron  door,  hp 30", "iron door; hp 30"])
def test_a_typed_phrase_is_kept_as_typed(text):
    reading = PF1.read_object(text)
    assert (reading.text, reading.is_pasted, reading.lines) == (" ".join(text.split()), False, ())
    assert reading.value.points == 30


def test_a_pasted_sentence_has_strict_text_for_the_same_figures():
    reading = PF1.read_object(SENTENCE)
    assert reading.is_pasted
    assert reading.source == SENTENCE
    assert any("rust" in piece for piece in reading.set_aside)
    again = PF1.read_object(reading.text)
    assert not again.is_pasted
    assert again.value.stats == reading.value.stats


def test_a_stat_line_has_strict_text_for_the_same_attack():
    reading = FIFTH.read_act(STAT_LINE)
    assert reading.is_pasted
    again = FIFTH.read_act(reading.text)
    assert not again.is_pasted
    assert again.value.phrase == reading.value.phrase


def test_an_attempt_keeps_the_words_of_a_name_that_fits_no_single_object():
    attempt = sunderkit.game("alacrity").object_parser.attempt("reinforced, si 30")
    assert isinstance(attempt.refusal, sunderkit.AmbiguousNameError)
    assert (attempt.reading, attempt.words.value.si) == (None, 30)


@pytest.mark.parametrize(
    ("game", "box", "text", "reader", "method"),
    [
        (PF1, "object", SENTENCE, ObjectReader, "one"),
        (FIFTH, "attack", STAT_LINE, FIFTH.attack_type, "read_pasted"),
        (FIFTH, "act", STAT_LINE, FIFTH.attack_type, "read_pasted"),
    ],
)
def test_each_keystroke_reads_a_paste_once(monkeypatch, game, box, text, reader, method):
    reads, read = [], getattr(reader, method)

    def counted(*arguments):
        reads.append(arguments)
        return read(*arguments)

    monkeypatch.setattr(reader, method, counted)
    for keystrokes in (1, 2):
        assert 'class="preview"' in found_part(game, BoxQuestion(box=box, typed=text))
        assert len(reads) == keystrokes


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        (
            "2x 1d8+3 with my mwk axe ranged every 2 rounds",
            {
                "2x": "count",
                "1d8+3": "amount",
                "with my": "filler",
                "mwk": "set aside",
                "axe": "name",
                "ranged": "word",
                "every 2 rounds": "pace",
            },
        ),
        ("Force it +5 crowbar", {"Force it": "name", "+5": "amount", "crowbar": "word"}),
        ("repair 1d4 hp", {"repair": "name", "1d4": "amount", "hp": "filler"}),
    ],
)
def test_a_typed_act_has_a_role_for_each_span(text, roles):
    reading = PF1.read_act(text)
    assert {reading.text[start:end]: role for start, end, role in reading.spans} == roles
    assert [*reading.set_aside] == [piece for piece in roles if roles[piece] == "set aside"]
