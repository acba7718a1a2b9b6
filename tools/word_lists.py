"""Write the lists of English words that the readers of rooms and names use, from WordNet 3.0.

Run it as `python tools/word_lists.py FOLDER`, where the folder has WordNet's `index.sense` and
`data.noun`. Debian has them in `wordnet-sense-index` and `wordnet-base`.
"""

import re
import sys
import textwrap
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

LISTS = Path(__file__).parents[1] / "src/sunderkit/parsing/everyday/word_lists"
PARTS_OF_SPEECH = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
# WordNet's offsets for the meanings "person" and "animal", which all their kinds lead up to.
PERSON, ANIMAL = "00007846", "00015388"
# Its offsets for a room, a storey, a building and a passageway, which are where things are.
PLACES = ("04105893", "03365991", "02913152", "03895585")
# WordNet's numbers for its files of nouns.
ARTIFACT, PEOPLE = 6, 18
# Acts, attributes, thoughts, feelings, motives, processes, relations, states and times.
ABSTRACT = {4, 7, 9, 12, 16, 22, 24, 26, 28}
# Artifacts, parts of the body, foods, natural objects, plants and substances.
SOLID = {ARTIFACT, 8, 13, 17, 20, 27}
# A word is mainly one part of speech if WordNet's corpus has it so many times more often as that.
MAINLY = 8
LONGEST_WORD = 12
# The lengths at which a solid thing counts though the corpus never uses it. A shorter word is more
# likely to be a slip, and a longer one is seldom a slip away from another.
RARE_NOUN_LENGTHS = range(5, 9)


class Sense(NamedTuple):
    """One meaning of a word. Its rank is 1 for the commonest of its part of speech."""

    rank: int
    part_of_speech: str
    file: int
    uses: int
    offset: str
    is_plain: bool  # It is no proper name, slang or slur.


class Nouns:
    """WordNet's meanings of nouns, each known by its offset in `data.noun`."""

    def __init__(self, wordnet: Path) -> None:
        self.plain_spellings: dict[str, list[str]] = {}
        self._parents: dict[str, list[str]] = {}
        for line in (wordnet / "data.noun").read_text("utf-8").splitlines():
            if line.startswith(" "):  # The licence comes first.
                continue
            offset, _, _, count, *rest = line.split()
            has_note_on_usage = " ;u " in line
            spellings = rest[: 2 * int(count, 16) : 2]
            self.plain_spellings[offset] = [] if has_note_on_usage else spellings
            self._parents[offset] = re.findall(r" @ (\d{8}) n", line)

    def is_kind_of(self, offset: str, ancestor: str) -> bool:
        parents = self._parents[offset]
        return offset == ancestor or any(self.is_kind_of(each, ancestor) for each in parents)


def senses_by_word(wordnet: Path, nouns: Nouns) -> dict[str, list[Sense]]:
    senses = defaultdict(list)
    for line in (wordnet / "index.sense").read_text("utf-8").splitlines():
        key, offset, rank, uses = line.split()
        word, _, place = key.partition("%")
        if word.isalpha() and 3 <= len(word) <= LONGEST_WORD:
            part, file, *_ = place.split(":")
            is_plain = word in nouns.plain_spellings.get(offset, ())
            senses[word].append(
                Sense(int(rank), PARTS_OF_SPEECH[part], int(file), int(uses), offset, is_plain)
            )
    return senses


def list_for(senses: list[Sense], nouns: Nouns) -> str | None:
    """The list that a word belongs in. A word that may be a made thing is in none."""
    as_noun = sorted(each for each in senses if each.part_of_speech == "noun")
    plain = [each for each in as_noun if each.is_plain]
    files = {each.file for each in plain}
    if ARTIFACT in files:
        return None
    noun_uses = sum(each.uses for each in as_noun)
    for part in ("verb", "adjective"):
        uses = sum(each.uses for each in senses if each.part_of_speech == part)
        if uses > MAINLY * noun_uses and SOLID.isdisjoint(files) and (uses > 2 or not as_noun):
            return f"{part}s"
    if plain and nouns.is_kind_of(plain[0].offset, PERSON):
        return "people"
    if plain and nouns.is_kind_of(plain[0].offset, ANIMAL):
        return "animals"
    return "ideas" if plain and noun_uses and ABSTRACT.issuperset(files) else None


def is_other_word(word: str, senses: list[Sense]) -> bool:
    """Whether a word that is in no other list is common enough to be no misspelling."""
    ordinary = [each for each in senses if each.is_plain or each.part_of_speech != "noun"]
    is_used = any(each.uses for each in ordinary)
    may_be_solid = any(each.file in SOLID for each in ordinary)
    # Such as "thorny", which describes a thing and is one letter from its noun.
    is_describing = word.endswith("y") and any(e.part_of_speech == "adjective" for e in ordinary)
    return is_used or ((may_be_solid or is_describing) and len(word) in RARE_NOUN_LENGTHS)


def is_solid(senses: list[Sense], nouns: Nouns) -> bool:
    """Whether a word's commonest meaning as a noun, people aside, is a thing that can be struck."""
    plain = (each for each in senses if each.part_of_speech == "noun" and each.is_plain)
    commonest = min((each for each in plain if each.file != PEOPLE), default=None)
    if commonest is None or commonest.file not in SOLID:
        return False
    return not any(nouns.is_kind_of(commonest.offset, each) for each in PLACES)


def main(wordnet: Path) -> None:
    nouns, lists = Nouns(wordnet), defaultdict(list)
    for word, senses in sorted(senses_by_word(wordnet, nouns).items()):
        name = list_for(senses, nouns)
        # After a noun, a word such as "feeding" is more often a verb than an idea.
        if name and not (name == "ideas" and word.endswith("ing")):
            lists[name].append(word)
        elif is_other_word(word, senses):
            lists["solids" if is_solid(senses, nouns) else "other_words"].append(word)
    for name, words in lists.items():
        (LISTS / f"{name}.txt").write_text(textwrap.fill(" ".join(words), 100) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
