"""Dividing a document among the topics that have figures, so that each has its own passage."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sunderkit.parsing.pasted.blocks import Document, Extent
from sunderkit.parsing.pasted.figures import Statement
from sunderkit.parsing.pasted.topics import Topic


@dataclass
class Passage:
    """The stretch of a text around one topic's figures.

    Attributes:
        main: The figures that every object has. It may lack some.
        others: All else that is stated of the topic, wherever that stands.
        strays: Statements in the stretch that are about nothing with figures.
        lent: Statements in the stretch that are about another passage's topic.
    """

    topic: Topic
    main: list[Statement]
    others: list[Statement]
    start: int = 0
    end: int = 0
    strays: list[Statement] = field(default_factory=list)
    lent: list[Statement] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.topic.name


def passages_of(
    document: Document,
    topics: Sequence[Topic],
    statements: Sequence[Statement],
    required: Sequence[str],
) -> list[Passage]:
    """A passage for each topic that has any of the `required` figures, in the text's order."""
    passages = [passage for topic in topics if (passage := _passage(topic, required)).main]
    passages.sort(key=lambda passage: (passage.main[-1].start, passage.topic.name_extent))
    starts = [0, *(_start_after(one, other) for one, other in pairwise(passages))]
    owned = {each for passage in passages for each in (*passage.main, *passage.others)}
    places = [each.start for each in statements]
    for passage, start, end in zip(
        passages, starts, [*starts[1:], len(document.text)], strict=False
    ):
        passage.start, passage.end = start, max(start, end)
        own = {*passage.main, *passage.others}
        for each in statements[bisect_left(places, start) : bisect_left(places, end)]:
            if each not in own:
                (passage.lent if each in owned else passage.strays).append(each)
    return passages


def _passage(topic: Topic, required: Sequence[str]) -> Passage:
    main: dict[str, Statement] = {}
    others = []
    for each in sorted(topic.statements, key=lambda statement: statement.start):
        if each.key not in required or main.setdefault(each.key, each) is not each:
            others.append(each)
    return Passage(topic, list(main.values()), others)


def _start_after(earlier: Passage, passage: Passage) -> int:
    """Where a passage begins: with the first words on its topic after the earlier one's figures."""
    least, first_figure = earlier.main[-1].end, passage.main[0].start
    name = passage.topic.name_extent
    extents: list[Extent] = [*passage.topic.extents, name]
    starts = [each.start for each in extents if least <= each.start <= first_figure]
    earlier_ends = [each.end for each in earlier.topic.extents if each.end <= first_figure]
    return min(
        (at for at in starts if at >= max(earlier_ends, default=0)),
        default=min(starts, default=max(least, first_figure)),
    )
