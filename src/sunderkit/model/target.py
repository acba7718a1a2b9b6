"""A target: a stack of layers of points."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from sunderkit import limits
from sunderkit.errors import InvalidInputError
from sunderkit.model.report import BriefForms, ReportLine, indented, plain_text, ruling_lines
from sunderkit.model.rulings import Ruling, Switches
from sunderkit.model.wording import CARRY_OVER, say
from sunderkit.text import capitalized, whole
from sunderkit.vocabulary.names import WITH_A_LOCK, noun_of
from sunderkit.vocabulary.words import Word, said_by, words_of
from sunderkit.wording import Line

# "" is for an object that was stored before its origin was kept.
Origin = Literal["printed", "adapted", "estimated", "custom", ""]
Stats = Mapping[str, bool | int | None]

KINDS_WITH_LOCKS = ("door", "window", "container")
# Things that have a lock unless a row of the catalogue says otherwise.
NOUNS_WITH_LOCKS = (
    *("container", "lock", "padlock", "manacle", "shackle", "fetter", "handcuff", "cuff", "gate"),
    *("hatch", "trapdoor", "chest", "coffer", "box", "lockbox", "strongbox", "safe", "vault"),
    *("cage", "cabinet", "cupboard", "wardrobe", "trunk", "locker", "casket", "drawer", "desk"),
)
_NOUNS_THAT_LIFT = ("portcullis", "grate", "grille", "bar")


def is_lockable(kind: str, name: str) -> bool:
    """Whether a thing of this kind and name is one that may have a lock."""
    nouns = (*KINDS_WITH_LOCKS, *NOUNS_WITH_LOCKS)
    return kind in KINDS_WITH_LOCKS or (kind != "wall" and noun_of(name) in nouns)


class EstimatedDC(NamedTuple):
    """Our estimate of a DC that the game does not print."""

    dc: int
    note: str = ""  # What has changed it, such as a spell.
    successes: int = 1  # Those that a lock of this DC takes.


@dataclass(frozen=True, eq=False, repr=False)
class Stat(Word):
    """One of a target's figures, such as Soak, declared under the name that a GM says."""

    least: int = 0

    @property
    def usual_form(self) -> str:
        """The label and then the figure, such as "Soak {}"."""
        return f"{self.label} {{}}"

    def check(self, value: int | None) -> None:
        """Refuse a figure that is not a whole number within its limits."""
        if value is not None:
            whole(value, capitalized(self.label), self.least, word=self.key)


@dataclass(frozen=True, kw_only=True)
class Target:
    """An object to break, with its figures. Get one from `Game.target` or `Game.build`.

    Printing it gives the lines of `sunder show`. Each game's subclass adds its own figures, each
    declared as a `Stat`. Scenes store these fields as they are, so renaming one needs a migration.

    Attributes:
        name: The catalogue's name for it, or a custom object's own.
        title: The name with the words and clauses that changed it.
        layers: The points in each layer, beginning with the first to fall.
        origin: Whether its figures are "printed", "adapted" from a printed row, "estimated" or
            "custom".
        parts: A phrase for each part that may be attacked in its place, such as "door's hinges".
        when_broken: What breaking it does.
        working: How its figures were reached.
        rulings: The rulings that its figures follow.
        successes: How many successes it takes to pick its lock.

    Raises:
        InvalidInputError: If a figure is not a whole number, or is too low.
        LimitError: If a figure is past its limit.
    """

    rules: ClassVar[str]
    round_seconds: ClassVar[int]
    points_name: ClassVar[str]  # Such as "SI".
    layer_name: ClassVar[str] = "layer"
    fallen: ClassVar[str] = "broken"  # The game's word for having no points left.
    wrong_tool_ruling: ClassVar[Ruling | None] = None
    has_degrees: ClassVar[bool] = False  # Checks against it have four degrees of success.
    without_crowbar: ClassVar[str] = ""  # The note on forcing it without a crowbar.
    lock_clause: ClassVar[str] = "pick dc 15"  # An example clause that gives an object a lock.

    name: str  # The catalogue's name, or a custom object's own.
    title: str  # The name with the words and clauses that changed it.
    kind: str
    substance: str = "other"
    custom: bool = False
    estimated: bool = False  # Its figures are our estimate.
    others: tuple[str, ...] = field(default=(), compare=False)  # The other rows that fit its name.
    origin: Origin = field(default="", compare=False)
    parts: tuple[str, ...] = field(default=(), compare=False)
    is_spell: bool = False
    house: bool = False  # It is a campaign's entry.
    layers: tuple[int, ...]  # The points in each, first to fall first.
    feet: tuple[float, ...] = ()  # What each layer's fall clears, where that is a distance.
    when_broken: str
    working: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    assumed: str = ""  # One line on what was taken for granted.
    set_aside: tuple[str, ...] = field(default=(), compare=False)  # Pasted text that went unused.
    remarks: tuple[str, ...] = field(default=(), compare=False)  # How pasted text was read.
    # What the short answer says in place of some of its working, rulings and assumptions.
    brief_forms: BriefForms = field(default=(), compare=False)
    switches: Switches = ()  # The house rulings that hits on it follow.
    # Its phrase without the figure for its points, so that `tune` can write another.
    stem: str = field(default="", compare=False)
    # The fraction of the figure for its points that its last layer has, as (parts, whole).
    last_share: tuple[int, int] = (1, 1)
    pick_dc: Annotated[int | None, Stat("pick DC")] = None
    successes: int = 1
    has_lock: bool | None = field(default=None, compare=False)  # None if no catalogue row says.
    is_sealed: bool = False  # Magic keeps it from being picked.
    cannot_be_picked: bool = False  # These two are set only if its text says so.
    cannot_be_forced: bool = False

    def __post_init__(self) -> None:
        whole(len(self.layers), f"The number of {self.layer_name}s", 1, limits.LAYERS)
        for points in set(self.layers):
            whole(points, self.points_name, 1, limits.POINTS, word=self.points_name.lower())
        whole(self.successes, "The number of successes", 1, limits.SUCCESSES, word="successes")
        for word in words_of(type(self)):
            word.check(getattr(self, word.key))

    @property
    def stats(self) -> Stats:
        """Its figures by the keys that the JSON uses, such as {"soak": 5, "si": 25}."""
        first, *others = ((word.key, getattr(self, word.key)) for word in words_of(type(self)))
        return dict([first, (self.points_name.lower(), self.layers[0]), *others])

    @property
    def figures(self) -> tuple[str, ...]:
        """The figures as a GM would say them, such as ("Soak 5", "SI 25")."""
        first, *others = said_by(self, words_of(type(self))).values()
        if self.successes > 1:
            others.append(f"{self.successes} successes")
        return (first, self.points_figure, *others)

    @property
    def other_ways(self) -> tuple[str, ...]:
        """Examples of the ways in that suit it, to offer when no attack works."""
        if self.kind == "wall":
            return (self.trying("climb"),)
        noun = noun_of(self.name)
        is_grille = noun in _NOUNS_THAT_LIFT
        is_named_for_lock = noun in NOUNS_WITH_LOCKS and self._may_have_lock
        has_lock = self.pick_dc is not None or self.has_lock or is_named_for_lock
        is_shut = has_lock or self.kind in ("door", "window")
        is_picked = self.can_be_picked and (has_lock or (self.kind == "door" and not is_grille))
        is_forced = is_shut or self.dc_to("force", self.points)[0] is not None
        ways = {
            self.trying("force"): is_forced and not self.cannot_be_forced,
            self.trying("lockpick"): is_picked,
            self.trying("lift"): is_grille and self.kind == "door" and not self.cannot_be_forced,
        }
        return tuple(way for way, suits in ways.items() if suits)

    def trying(self, way: str) -> str:
        """Write an example of a way in, such as "force +5", with a bonus that can succeed."""
        goal = way.removeprefix("lock")
        dc, _ = self.dc_to(goal, self.points)
        if dc is None and (estimate := self.estimated_dc(goal, self.points)):
            dc = estimate.dc
        return f"{way} +5, dc 20" if dc is None else f"{way} +{max(5, dc - 20)}"

    @property
    def can_be_picked(self) -> bool:
        """Whether it has, or may be taken to have, a lock that nothing keeps from being picked."""
        return self._may_have_lock and not (self.is_sealed or self.cannot_be_picked)

    @property
    def suits_picking(self) -> bool:
        """Whether a lock may be assumed for it. A portcullis has one only if its text says so."""
        is_grille = noun_of(self.name) in _NOUNS_THAT_LIFT
        has_lock = WITH_A_LOCK.search(self.title) or self.successes > 1
        return self.can_be_picked and (not is_grille or bool(has_lock))

    @property
    def can_be_shut(self) -> bool:
        """Whether it is a thing to force open, such as a door, a chest, a lock or fetters."""
        return self.kind != "wall" and self._may_have_lock

    @property
    def _may_have_lock(self) -> bool:
        if self.kind in KINDS_WITH_LOCKS or self.pick_dc is not None:
            return True
        if self.has_lock is not None or self.kind == "wall":
            return bool(self.has_lock)
        # A custom object that is no everyday thing has only its name to go by.
        return is_lockable(self.kind, self.name)

    def dc_to(self, goal: str, remaining: int) -> tuple[int | None, str]:
        """Return the DC for a way's goal at these points, and a note if damage changed it."""
        return self.pick_dc if goal == "pick" else None, ""

    def estimated_dc(self, goal: str, remaining: int) -> EstimatedDC | None:
        """Return our estimate for a goal that `dc_to` has no DC for, or None if there is none."""
        return None

    def dc_clause(self, goal: str) -> str:
        """Return an example clause that would give it a DC for a goal, or "" if none can."""
        if goal == "pick":
            return self.lock_clause
        has_break_dc = any(word.key == "break_dc" for word in words_of(type(self)))
        return "break dc 20" if goal == "force" and has_break_dc else ""

    def no_dc(self, goal: str, with_own: str) -> InvalidInputError:
        """Build the refusal for a way with no DC. `with_own` is that way's text with one."""
        figures = {"pick": "pick DC", "force": "break DC", "": "DC for that"}
        figure = figures.get(goal, f"DC to {goal} it")
        if clause := self.dc_clause(goal):
            return say.no_dc_on_object.refusal(name=self.name, figure=figure, clause=clause)
        return say.no_dc.refusal(name=self.name, figure=figure, way=with_own)

    def is_right_tool(self, attack: Any) -> bool:
        """Whether the attack is made for this object, however slow or resisted it is."""
        return False

    def calls_for_roll(self, attacks: Sequence[Any]) -> Line | None:
        """Say why the game rolls these attacks on it even with nothing at stake, or None."""
        return None

    @property
    def stops_poor_tools(self) -> bool:
        """Whether common sense also stops a long job on it with poor tools."""
        return False

    def advice(self, attack: Any) -> tuple[Line, ...]:
        """Return remarks for the GM on using this attack, such as that it is the wrong tool."""
        why = attack.why_wrong_tool(self)
        return (say.if_allowed(why=why.sentence),) if why else ()

    @property
    def points(self) -> int:
        """Its full points, over all layers."""
        return sum(self.layers)

    @property
    def through_at(self) -> int:
        """The points left at which it is no longer in the way, though it may still stand."""
        return 0

    @property
    def broken_at(self) -> int | None:
        """The points of a layer at which it breaks, if it has a figure for that."""
        return None

    @property
    def points_figure(self) -> str:
        """Its points as a GM would say them, such as "SI 25" or "HP 3 × 10"."""
        if len(self.layers) == 1:
            return f"{self.points_name} {self.points:,}"
        runs = [(points, len(list(run))) for points, run in groupby(self.layers)]
        each = " + ".join(f"{n} × {points:,}" if n > 1 else f"{points:,}" for points, n in runs)
        return f"{self.points_name} {each}"

    @property
    def description(self) -> str:
        """Its full name and figures, on one line."""
        return self._described("estimated" if self.estimated else "")

    @property
    def heading(self) -> str:
        """Its `description` as an answer gives it, which always says where the figures are from."""
        return self._described("estimated" if self.estimated else self.origin)

    def _described(self, origin: str) -> str:
        title = f"{self.title} (custom)" if self.custom else capitalized(self.title)
        if self.house or (origin and not self.custom):
            title += " (house entry)" if self.house else f" ({origin})"
        unsaid = (figure for figure in self.figures if figure not in self.title.split(", "))
        return f"{title}: {', '.join(unsaid)}"

    @property
    def assumptions(self) -> tuple[str, ...]:
        """The lines that say what was taken for granted in reading it."""
        return (*filter(None, [self.assumed]), *self.remarks)

    def report(self) -> list[ReportLine]:
        """Return the lines of `sunder show`: its figures, and what breaking it does."""
        parts = [str(say.parts(parts=", ".join(self.parts)))] if self.parts else []
        return [ReportLine(self.heading, "bold"), *self.working_lines(), *indented(parts)]

    def working_lines(self, already_shown: Container[str] = ()) -> list[ReportLine]:
        """Return its working, what breaking it does, and its rulings."""
        working = (line for line in self.working if line not in already_shown)
        outcome = f"When {self.condition(self.through_at)}: {self.when_broken}"
        return [
            *indented((*working, outcome), brief_forms=self.brief_forms),
            *ruling_lines(self.rulings, self.brief_forms),
        ]

    def short_report(self) -> list[ReportLine]:
        """Return the lines that name it within another answer: its figures and assumptions."""
        return [*indented([self.heading]), *self.assumption_lines()]

    def assumption_lines(self, label: str = "") -> list[ReportLine]:
        """Return the lines that say what was taken for granted, each after the `label`."""
        return indented(self.assumptions, "dim", self.brief_forms, label)

    def __str__(self) -> str:
        return plain_text(self.report())

    @property
    def carries_over(self) -> bool:
        """Whether the points left over when a layer falls go on into the next layer."""
        return bool(CARRY_OVER.value(self.switches))

    def under(self, switches: Switches) -> Self:
        """Return a copy with the same figures, whose hits follow other house rulings."""
        # Version 1 listed the ruling on carrying over among an object's own.
        old = CARRY_OVER.said(self.switches, layer=self.layer_name)
        return replace(self, switches=switches, rulings=tuple(r for r in self.rulings if r != old))

    def barriers(self, layers: tuple[int, ...]) -> tuple[int, ...]:
        """Return the given layers as a swing meets them: merged, if points carry over."""
        return (sum(layers),) if layers and self.carries_over else layers

    def layers_with(self, figure: int) -> tuple[int, ...]:
        """Return the layers that it would have if this figure were typed for its points."""
        parts, whole_ = self.last_share
        return (*[figure] * (len(self.layers) - 1), -(-figure * parts // whole_))

    def with_figure(self, figure: int) -> Self | None:
        """Return a copy with this figure typed for its points, or None if that is too few."""
        return replace(self, layers=self.layers_with(figure))

    def phrase_with(self, figure: int) -> str | None:
        """Write its phrase with this figure for its points. A version 1 object has none."""
        return f"{self.stem}, {self.points_name.lower()} {figure}" if self.stem else None

    def points_left(self, remaining: int) -> str:
        """Write the points that remain out of the whole, such as "SI 21 of 30"."""
        return f"{self.points_name} {remaining:,} of {self.points:,}"

    def points_detail(self, remaining: int) -> str:
        """Write what follows `points_left`: the layer reached, and any changed figure."""
        standing, layers = self.standing(remaining), self.layers
        details = list(self.changes_at(remaining))
        if standing and len(layers) > 1:
            at = len(layers) - len(standing) + 1
            details.insert(0, f"{standing[0]:,} in {self.layer_name} {at} of {len(layers)}")
        return f" ({'; '.join(details)})" if details else ""

    def standing(self, remaining: int) -> tuple[int, ...]:
        """Return the points in each layer that has not fallen, given the total left."""
        layers: list[int] = []
        for points in reversed(self.layers):
            if remaining > 0:
                layers.append(min(points, remaining))
            remaining -= points
        return tuple(reversed(layers))

    def feet_cleared(self, remaining: int) -> float:
        """Return the distance that the fallen layers have opened, as when tunnelling."""
        return sum(self.feet[: len(self.layers) - len(self.standing(remaining))])

    def changes_at(self, remaining: int) -> tuple[str, ...]:
        """Describe each figure that the damage so far has changed."""
        return ()

    def condition(self, remaining: int) -> str:
        """Return the game's word for its state with these points left, such as "damaged"."""
        if remaining == 0:
            return self.fallen
        return "intact" if remaining == self.points else "damaged"
