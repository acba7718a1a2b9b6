"""Working out an object's figures step by step, with a line that explains each step."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from sunderkit.errors import UnknownNameError
from sunderkit.model.report import BriefForms
from sunderkit.model.rulings import Option, Ruling, Switches
from sunderkit.model.target import KINDS_WITH_LOCKS, NOUNS_WITH_LOCKS, Origin, Target, is_lockable
from sunderkit.parsing.anatomy import Anatomy
from sunderkit.parsing.catalogue import AnyCatalogue, Row
from sunderkit.parsing.everyday.things import thing_named
from sunderkit.parsing.everyday.words import ObjectTables
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.wording import say
from sunderkit.vocabulary.names import WITH_A_LOCK, kind_in, noun_of, words
from sunderkit.vocabulary.word_types import Adjustment, Figure
from sunderkit.vocabulary.words import Word, said_by, words_of
from sunderkit.wording import Line, Template, Wording

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.description import Description
    from sunderkit.parsing.everyday.estimating import Described
    from sunderkit.parsing.everyday.naming import Name

# Before a catalogue row's name, with all the figures, this says that the row is not meant.
CUSTOM = "custom "
_GEAR_KINDS = ("weapon", "armor", "shield", "magic item")

R = TypeVar("R", bound=Row)
T = TypeVar("T", bound=Target)
P = TypeVar("P", bound=Phrase)


class Material(NamedTuple):
    """A material that a campaign defines: one of the game's substances, changed by clauses."""

    name: str
    text: str
    substance: str
    clauses: Phrase

    @property
    def definition(self) -> str:
        """The sentence that defines it, for an object's working."""
        return say.house_material(name=self.name, text=self.text).sentence

    def adds(self, key: str) -> int:
        """How much it adds to the figure with that key, or 0 if it does not adjust that."""
        figure = getattr(self.clauses, key)
        return figure.by if isinstance(figure, Adjustment) else 0


@cache
def _figure_words_by_key(among: tuple[Word, ...]) -> dict[str, Figure]:
    """The words that give a figure, by key."""
    return {word.key: word for word in among if isinstance(word, Figure)}


def _is_another_thing(name: str, row: Row) -> bool:
    """Whether a name is only a word in the row's: a post is no "beam and post wall".

    A container's own door does stand for it, as the cage door does for a cage.
    """
    if row.is_called(name):
        return False
    thing = thing_named(words(name)) or thing_named(words(noun_of(name)))
    if thing is None or (thing.kind, row.kind) == ("container", "door"):
        return False
    return thing.kind != row.kind


@cache
def _brief_templates(wording: Wording) -> dict[str, str]:
    """The brief template for each line of a game, or of every game, by its full template."""
    return {
        each.tables["lines"][id_]: brief
        for each in (say, wording)
        for id_, brief in each.tables.get("brief", {}).items()
    }


class Working(Generic[P]):
    """An object's figures so far, by key, with the lines and rulings that led to them.

    A game's `build_target` calls `find`, then `start_from` or `start_custom`. It applies its own
    rules with `add_line` and `add_bonus`, then the typed figures with `apply_typed`, and ends
    with `target`.
    """

    def __init__(
        self,
        phrase: P,
        switches: Switches,
        materials: Mapping[str, Material],
        catalogue: AnyCatalogue,
    ) -> None:
        self.phrase = phrase  # It takes the catalogue's own name once a row is found.
        self.switches = switches
        self.materials = materials
        self._catalogue = catalogue
        self.row: Row | None = None
        self.is_custom = False
        # These two are set only if the name was read word by word, and not found outright.
        self.parsed_name: Name | None = None
        self.described: Described[Any] | None = None
        # Phrase values that were assumed. They are spelt out if an estimate becomes custom.
        self.assumed_values: dict[str, object] = {}
        self.others: tuple[str, ...] = ()  # Other objects that the name may have meant.
        self.substance = "other"
        self.figures: dict[str, int | None] = {}
        self.lines: list[Line] = []
        self.rulings: list[str] = []
        self.assumed = ""  # The sentences that say what was taken for granted.
        self._starting_line: Line | None = None  # The line that gives the row's own figures.
        self.needs_starting_line = False  # The short answer gives that line too.
        self._assumptions: list[Line] = []  # The sentences that a game added to `assumed`.
        self._ruling_ids: dict[str, str] = {}  # By the sentence that cites each ruling.
        self._idle_rulings: list[str] = []
        self._figure_words = _figure_words_by_key(words_of(type(phrase)))

    def __getitem__(self, key: str) -> int:
        """The figure so far with that key, which must have been set."""
        figure = self.figures[key]
        assert figure is not None
        return figure

    @property
    def kind(self) -> str:
        """The kind that was typed, else the row's, else the one that the name ends with."""
        if self.row:
            return self.phrase.kind or self.row.kind
        thing = self.parsed_name.thing if self.parsed_name else None
        kinds = self._kinds
        gear = thing.kind if thing and thing.kind in _GEAR_KINDS and thing.kind in kinds else None
        return self.phrase.kind or kind_in(self.phrase.name, kinds) or gear or "object"

    @property
    def name(self) -> str:
        """The catalogue's name if the name matched a row outright, or else the name as typed."""
        if self.row and not self.described:
            return self.row.name
        return self._disowned_name or self.phrase.full_name

    @property
    def _disowned_name(self) -> str:
        """The "rope" of "custom rope, ac 12, hp 9", which takes nothing from the row for a rope."""
        typed = self.phrase.full_name
        name = typed.removeprefix(CUSTOM)
        return name if self.is_custom and name != typed and self._catalogue.exact(name) else ""

    @property
    def is_estimate(self) -> bool:
        return bool(self.described and self.described.is_estimate)

    def title(self, name: str) -> str:
        """The heading for the object: that name, with the typed words that changed it."""
        return self.phrase.title(name, is_custom=self.is_custom)

    def find(
        self,
        tables: ObjectTables[R],
        estimate: Callable[["Description", Any], R],
        left_to_estimate: Callable[["Name", Any], "Name"] = lambda name, tables: name,
    ) -> R | None:
        """Find the row that the phrase means, and note what was assumed in choosing it.

        Args:
            tables: The game's catalogue and substances.
            estimate: The game's function that makes a row for a thing that it does not list.
            left_to_estimate: Takes out of a name the words that the game has its own rules for.

        Returns:
            A catalogue row or an estimated one, or None for a custom object.

        Raises:
            UnknownNameError: If the name is of nothing known.
            AmbiguousNameError: If it fits several rows, and none is the plain choice.
        """
        phrase, objects = self._with_games_substance(tables), tables.objects
        if phrase.has_required_figures:
            return objects.exact(phrase.name)
        matches = objects.matches(phrase.name)
        if all(_is_another_thing(phrase.name, each) for each in matches):
            matches = []
        has_several = len(matches) > 1
        row = objects.plainest(phrase.name) if has_several else next(iter(matches), None)
        substance_may_decide = has_several and getattr(phrase, phrase.substance_key)
        if row and phrase.fits(row) and not substance_may_decide:
            self._note_other_rows(row, matches)
            return row
        try:
            found = self._describe(tables, estimate, left_to_estimate)
        except UnknownNameError:
            if has_several:
                raise objects.ambiguous(phrase.name) from None
            raise
        if has_several and not self.is_estimate:
            self.others = tuple(each.name for each in matches if each is not found)
            self.assumed += str(say.also(others=self.others))
        return found

    def _note_other_rows(self, row: R, matches: list[R]) -> None:
        """Note what else the name may have meant, given the row chosen from among its matches."""
        has_several = len(matches) > 1
        self.others = row.see or tuple(each.name for each in matches if each is not row)
        if self.others:
            line = say.plainest if has_several else say.taken_as
            self.assumed = f"{line(name=row.name)}{say.also(others=self.others)}"

    def _describe(
        self,
        tables: ObjectTables[R],
        estimate: Callable[["Description", Any], R],
        left_to_estimate: Callable[["Name", Any], "Name"],
    ) -> R:
        """Read the name word by word as an everyday thing, and return the row that it comes to."""
        # Imported late, so that a name from the catalogue starts without the everyday reader.
        from sunderkit.parsing.everyday.finding import describe

        phrase = self.phrase
        self.parsed_name, self.described, self.assumed = describe(
            phrase,
            tables,
            lambda thing: estimate(thing, tables),
            lambda name: left_to_estimate(name, tables),
        )
        if not getattr(phrase, phrase.substance_key) and not self.parsed_name.parts_about(
            "substance"
        ):
            assumed_substance = self.described.description.substance.among(tables.made_of)
            self.assumed_values[phrase.substance_key] = assumed_substance
        found: R = self.described.row
        return found

    def _with_games_substance(self, tables: ObjectTables[R]) -> P:
        """Replace a common name after "made of", such as "oak", with the game's substance.

        A line says so. Returns the phrase as it now stands.
        """
        key = self.phrase.substance_key
        if (typed := getattr(self.phrase, key)) and typed not in tables.made_of:
            # Imported late, so that a name from the catalogue starts without the everyday reader.
            from sunderkit.parsing.everyday.finding import reader_for

            own: dict[str, Any] = {key: reader_for(tables).in_game(typed)}
            self.phrase = replace(self.phrase, **own)
            self.add_line(say.counts_as(said=typed, substance=own[key]))
        return self.phrase

    def start_from(self, row: Row, template: Template = say.catalogue, **more: object) -> None:
        """Take the row's name and figures as the starting point, and add the lines that say so.

        `template` words the line for a catalogue row, and `more` fills any further fields that it
        has.
        """
        self.row, self.substance = row, row.substance
        if self.phrase.name != row.name and not self.described:
            self.phrase = replace(self.phrase, name=row.name)
        if self.assumed:
            self.add_line(say.assumed(line=self.assumed))
        self.figures |= {key: getattr(row, key, None) for key in self._figure_words}
        if self.is_estimate:
            self._starting_line = say.estimate(figures=row.figures)
            self.lines += (self._starting_line, say.change_estimate())
        else:
            self._starting_line = template(name=row.name, figures=row.figures, **more)
            self.add_line(self._starting_line)

    def start_custom(self, tables: ObjectTables[Any], consequence: Line) -> None:
        """Add the line that says the object is custom, and which substance was assumed.

        `consequence` says what follows in this game if the object has no particular substance.
        """
        # Imported late, so that a name from the catalogue starts without the everyday reader.
        from sunderkit.parsing.everyday.finding import custom_name

        phrase, objects = self.phrase, tables.objects
        self.parsed_name, substance = custom_name(phrase, tables)
        similar_rows = objects.matches(phrase.full_name) or objects.matches(phrase.name)
        hint = say.meant_row(name=similar_rows[0].name) if len(similar_rows) == 1 else ""
        line = say.custom if substance else say.custom_of_nothing
        self.is_custom, self.substance = True, substance or "other"
        self.add_line(line(substance=substance, so=consequence, hint=hint))
        self.assumed = str(self.lines[-1])

    def assume(self, line: Line) -> None:
        """Add a sentence to what was taken for granted, before the working starts from a row."""
        self.assumed = f"{self.assumed} {line}".strip()
        self._assumptions.append(line)

    def add_line(self, line: Line, **figures: int | None) -> None:
        """Add a line, and set any figures that it gives."""
        self.lines.append(line)
        self.figures |= figures

    def add_bonus(self, why: object, **bonuses: int) -> None:
        """Add a bonus to each figure named, and a line that gives the reason and the sums."""
        sums = []
        for key, bonus in bonuses.items():
            self.figures[key] = self[key] + bonus
            sums.append(f"{self._figure_name(key)} {bonus:+} = {self[key]:,}")
        self.needs_starting_line |= any(bonuses.values())
        self.add_line(say.added(why=why, sums=", ".join(sums)))

    def _figure_name(self, key: str) -> str:
        """What the figure with that key is called in a line."""
        return self._figure_words[key].said or self._figure_words[key].label

    def option(self, ruling: Ruling) -> Option:
        """The option in force for a ruling."""
        return ruling.value(self.switches)

    def follow(self, ruling: Ruling, *, is_decisive: bool = True, **figures: object) -> None:
        """Record that a ruling applies, so that the answer cites it.

        If the figures would be the same without it, it is not decisive, and only the full answer
        does so.
        """
        sentence = ruling.said(self.switches, **figures)
        self.rulings.append(sentence)
        self._ruling_ids[sentence] = ruling.id
        if not is_decisive:
            self._idle_rulings.append(sentence)

    def brief_forms(self, wording: Wording) -> BriefForms:
        """What the short answer says in place of the lines and rulings so far.

        The `[brief]` and `[brief-rulings]` tables of the game's `wording` give most of them. The
        row's own figures repeat the heading, so they stay only with `needs_starting_line`.
        """
        templates, rulings = _brief_templates(wording), wording.tables.get("brief-rulings", {})
        forms = {
            line.sentence: line._replace(template=templates[line.template]).sentence
            for line in (*self.lines, *self._assumptions)
            if line.template in templates
        }
        if self._assumptions:
            assumed = self.assumed
            for line in self._assumptions:
                assumed = assumed.replace(str(line), forms.get(line.sentence, str(line)))
            forms[self.assumed] = assumed
        if self._starting_line and not self.needs_starting_line:
            forms[self._starting_line.sentence] = ""
        forms |= {said: rulings[id_] for said, id_ in self._ruling_ids.items() if id_ in rulings}
        return tuple((forms | dict.fromkeys(self._idle_rulings, "")).items())

    def apply_typed(self) -> None:
        """Apply the typed figures. A bare one replaces the one so far; a signed one adjusts it."""
        typed, bonuses = [], {}
        for word, text in said_by(self.phrase, self._figure_words.values()).items():
            value, before = getattr(self.phrase, word.key), self.figures.get(word.key)
            if not isinstance(value, Adjustment):
                self.figures[word.key] = value
                typed.append(text)
            elif before is not None:
                # An optional adjustment stops at 1 for the points, and at 0 for other figures.
                least = int(word.key == self.phrase.required_figures[-1])
                bonuses[word.key] = max(value.by, least - before) if value.is_optional else value.by
            elif not value.is_optional:
                raise say.nothing_to_adjust.refusal(word.key, figure=self._figure_name(word.key))
        if typed and not self.is_custom:
            self.add_line(say.typed(figures=", ".join(typed)))
        if bonuses:
            self.add_bonus(say.adjusted(), **bonuses)

    def _stem(self) -> str:
        """The phrase without its points, such that adding other points gives the same object.

        Typed points can turn an estimate into a custom object, which would lose the sections,
        substance and kind that were assumed. So those are spelt out.
        """
        phrase, row = self.phrase, self.row
        if not self.described or not row:
            return phrase.stem
        points: dict[str, Any] = {phrase.required_figures[-1]: 1}
        spelt_out: dict[str, Any] = {}
        if row.sections > 1 and getattr(phrase, "sections", 1) is None:
            spelt_out["sections"] = row.sections
        if replace(phrase, **points).has_required_figures:
            spelt_out |= self.assumed_values
            spelt_out["kind"] = self.kind if self.kind in self._kinds else None
        return replace(phrase, **spelt_out).stem

    @property
    def _kinds(self) -> tuple[str, ...]:
        """The kinds of object that this game has."""
        return next(word.choices for word in words_of(type(self.phrase)) if word.key == "kind")

    def pass_over_thickness(self, refusal: Template, **figures: Any) -> None:
        """Deal with a typed thickness that the game has no rule for.

        If points were typed too, they already allow for it, and a line says so. Otherwise the
        phrase is refused with `refusal`, which `figures` fills in.
        """
        if not self._has_typed_points:
            raise refusal.refusal("thickness", **figures)
        self.add_line(say.thickness_passed_over())

    @property
    def is_lockable(self) -> bool:
        """Whether it may have a lock, and so has estimated DCs where the game prints none."""
        if self.kind in KINDS_WITH_LOCKS or (has_lock := self._has_lock()):
            return True
        return has_lock is None and is_lockable(self.kind, self.name)

    def _has_lock(self) -> bool | None:
        """Whether its row or its noun gives it a lock. None if neither is known.

        An everyday thing goes by all its names: an armoire has a lock, being a wardrobe.
        """
        thing = self.parsed_name.thing if self.parsed_name else None
        listed = self.row.has_lock if self.row else None
        if not thing or self.kind == "wall" or (self.row and not self.is_estimate):
            return listed
        nouns = (*KINDS_WITH_LOCKS, *NOUNS_WITH_LOCKS)
        return bool(listed) or any(noun_of(name) in nouns for name in thing.names)

    def _origin(self) -> Origin:
        """Where the figures come from. They are printed only if they are a row's, unchanged."""
        row = self.row
        if self.is_custom or not row:
            return "custom"
        if self.is_estimate:
            return "estimated"
        is_changed = any(self.figures.get(key) != getattr(row, key) for key in row.main_figures)
        return "adapted" if is_changed or self.described or not row.name else "printed"

    @property
    def anatomy(self) -> Anatomy:
        """The object as it was found, which tells its sections and parts, and their outcomes."""
        description = self.described.description if self.described else None
        return Anatomy(self.name, self.row, self.parsed_name, description, self._catalogue)

    @property
    def _has_typed_points(self) -> bool:
        return isinstance(getattr(self.phrase, self.phrase.required_figures[-1]), int)

    def target(self, target_type: type[T], *, layers: tuple[int, ...], **own: Any) -> T:
        """Make the finished object, with this working and each figure that is one of its stats.

        `own` gives the values of any fields that the game's type of target adds.
        """
        stats = ((word.key, self.figures.get(word.key)) for word in words_of(target_type))
        own |= {key: figure for key, figure in stats if figure is not None}
        has_lock = self._has_lock()
        successes = own.pop("successes", None)
        if self.phrase.successes is not None:
            successes = self.phrase.successes
        if not has_lock and (successes or WITH_A_LOCK.search(str(self.phrase))):
            has_lock = True
        remarks = self.phrase.remarks
        has_typed_break_dc = getattr(self.phrase, "break_dc", None) is not None
        anatomy = self.anatomy
        if section := "" if self._has_typed_points else anatomy.section(own["name"]):
            self.assume(say.one_section(section=section))
            self.add_line(say.one_section(section=section))
            own["when_broken"] = anatomy.when_holed(own["name"])
        elif self.kind not in _GEAR_KINDS:  # Gear goes by the game's rule for its kind.
            own["when_broken"] = anatomy.when_broken(own["name"]) or own["when_broken"]
        return target_type(
            origin=self._origin(),
            parts=tuple(part.name for part in anatomy.parts.values()),
            substance=self.substance,
            custom=self.is_custom,
            estimated=self.is_estimate,
            others=self.others,
            is_spell=bool(self.row and self.row.is_spell),
            layers=layers,
            working=(*(line.sentence for line in self.lines), *remarks),
            set_aside=self.phrase.set_aside,
            remarks=remarks,
            rulings=tuple(self.rulings),
            assumed=self.assumed,
            switches=self.switches,
            stem=self._stem(),
            successes=1 if successes is None else successes,
            has_lock=has_lock,
            cannot_be_picked=self.phrase.cannot_be_picked and self.phrase.pick_dc is None,
            cannot_be_forced=self.phrase.cannot_be_forced and not has_typed_break_dc,
            **own,
        )
