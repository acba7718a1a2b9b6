"""How a scene follows its campaign when that, or a member of its party, is renamed.

A rename is no change to the scene, so it cannot be undone there and it leaves the redo list
alone. It is kept beside the history, and the new names are put in as the scene is read.
"""

from dataclasses import dataclass, replace

import msgspec

from sunderkit.naming import name_key
from sunderkit.scenes.state import Scene
from sunderkit.text import one_line


@dataclass(frozen=True)
class MemberRename:
    """A party member's change of name, made when the scene stood at `revision`."""

    revision: int
    old: str
    new: str

    def __post_init__(self) -> None:
        one_line(self.old, "name")
        one_line(self.new, "name")

    def clashes_in(self, scene: Scene) -> bool:
        """Whether one attacker has the old name, and another has the new one."""
        old, new = name_key(self.old), name_key(self.new)
        return old != new and {old, new} <= {name_key(each.name) for each in scene.attackers}

    def applied(self, scene: Scene) -> Scene:
        """The scene with the member under the new name."""

        def current(name: str) -> str:
            return self.new if name_key(name) == name_key(self.old) else name

        house = replace(scene.house, members=tuple(map(current, scene.house.members)))
        # An undo may bring back someone who has the new name. Two attackers must never share one.
        if self.clashes_in(scene):
            return replace(scene, house=house)
        attackers = tuple(replace(each, name=current(each.name)) for each in scene.attackers)
        return replace(scene, house=house, attackers=attackers)


@dataclass(frozen=True)
class Renames:
    """What has been renamed in a scene's campaign since the scene began.

    Attributes:
        campaign: The campaign's name now, or "" if it is the one that the scene began with.
        members: Each change to a member's name, oldest first.
    """

    campaign: str = ""
    members: tuple[MemberRename, ...] = ()

    def __post_init__(self) -> None:
        if self.campaign:
            one_line(self.campaign, "campaign's name")

    @staticmethod
    def from_json(text: str) -> "Renames":
        return msgspec.json.decode(text, type=Renames)

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    def with_member(self, rename: MemberRename) -> "Renames":
        return replace(self, members=(*self.members, rename))

    def with_campaign_named(self, scene: Scene) -> Scene:
        """The scene in its campaign's present name. No edit holds that name, so none is upset."""
        if not self.campaign:
            return scene
        return replace(scene, house=replace(scene.house, campaign=self.campaign))

    def with_members_named(self, stored: Scene, last_change: int) -> Scene:
        """The scene with its members' present names, and with `stored` as its `as_stored`.

        A change stores the names that it found among its own edits, which keeps the history whole.
        So only the renames since the last change in force, whose revision is `last_change`, are
        still to be made.
        """
        scene = stored
        for rename in self.members:
            if rename.revision >= last_change:
                scene = rename.applied(scene)
        return stored if scene == stored else replace(scene, as_stored=stored)
