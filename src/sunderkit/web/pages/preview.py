"""What the top box shows: the scene's objects that fit its text, and a new one that is not stored.

The new one is an ordinary card. It comes from doing in memory what keeping it would do for good.
"""

from dataclasses import replace
from typing import NamedTuple

from sunderkit import SunderError
from sunderkit.model.target import Target
from sunderkit.scenes import Add, Entry, Scene
from sunderkit.scenes.actions.adding import NewObjects
from sunderkit.scenes.actions.change import Context
from sunderkit.scenes.state import AnyObject
from sunderkit.scenes.storage.outcome import entry_for
from sunderkit.scenes.swing_order import next_to_swing
from sunderkit.vocabulary.names import words
from sunderkit.web.pages.cards import card_for
from sunderkit.web.pages.finding import BoxQuestion, findings
from sunderkit.web.pages.people import People
from sunderkit.web.pages.question import Question
from sunderkit.web.pages.rendering import render

_MOST_OFFERS = 4
_LONGEST_NAME = 200  # A longer text is a description, which names nothing in the scene.


class Preview(NamedTuple):
    """A scene in memory with a new object in it, and the entry for any hits that a link holds."""

    scene: Scene
    thing: AnyObject
    latest: Entry | None


def preview_of(scene: Scene, question: Question, target: Target | None = None) -> Preview:
    """Add the question's object in memory. A caller that has read it passes its `target`."""
    copies = scene.game.object_parser.copies(question.object)
    new_objects = NewObjects(scene)
    new_objects.add(Add(copies.text if copies else question.object), target=target)
    [thing] = new_objects.objects
    added = replace(scene, objects=(*scene.objects, thing), next_id=thing.id + 1)
    change = question.progress_action(thing.id).apply(added, Context())
    after = change.after or added
    return Preview(
        after, after.object(thing.id), entry_for(added, change) if change.blows else None
    )


def top_box_part(scene: Scene, asked: BoxQuestion, question: Question) -> str:
    """The HTML under the top box. `question` has what a link says has happened to the object."""
    box, found = findings(scene.game, asked)
    card = fault = None
    if found.target:
        try:
            shown = preview_of(scene, replace(question, object=box.text), found.target)
        except SunderError as refusal:
            fault = refusal
        else:
            people, next_up = People(shown.scene).at(shown.thing), next_to_swing(*shown[:2])
            card = card_for(shown.scene, shown.thing, people, next_up, None, shown.latest)
    offers = _objects_that_fit(scene, box.text, found.target)
    same = [each for each in offers if _is_named(each, box.text) and not each.is_through]
    return render(
        "top_box.html",
        scene=scene,
        game=scene.game,
        box=box,
        card=card,
        fault=fault,
        offers=offers[:_MOST_OFFERS],
        meant=same[0] if len(same) == 1 else None,
        **vars(found),
    )


def _objects_that_fit(scene: Scene, text: str, target: Target | None) -> list[AnyObject]:
    """Those whose name has every typed word, or that are the same thing, the likeliest first."""
    typed = words(text) if len(text) <= _LONGEST_NAME else ()

    def fits(thing: AnyObject) -> bool:
        own = (*words(thing.name), *words(thing.target.name))
        has_words = all(any(word.startswith(start) for word in own) for start in typed)
        return has_words or (target is not None and thing.target.name == target.name)

    fitting = filter(fits, reversed(scene.objects)) if typed else ()
    return sorted(fitting, key=lambda each: (each.is_through, not _is_named(each, text)))


def _is_named(thing: AnyObject, text: str) -> bool:
    """Whether the text is the object's whole name, or all that was typed to add it."""
    return words(text) in (words(thing.name), words(thing.phrase))
