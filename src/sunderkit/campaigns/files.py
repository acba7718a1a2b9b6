"""A campaign as a TOML file, which is for people to read and write."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from sunderkit import limits
from sunderkit.campaigns.campaign import (
    SECTIONS,
    Campaign,
    read_campaign_name,
    read_name,
    read_phrase,
    read_ruling,
    read_section,
)
from sunderkit.campaigns.checking import check_size, problems
from sunderkit.campaigns.migrating import migrate_campaign
from sunderkit.campaigns.pasting import with_pastes_read
from sunderkit.database.deleted import DeletedExports
from sunderkit.errors import CampaignError, InvalidInputError, LimitError, SunderError
from sunderkit.games import game
from sunderkit.text import did_you_mean, listing, one_line, quote
from sunderkit.vocabulary.names import words

_HEAD = ("name", "rules")

_MOST_DIGITS = 1_000
_MOST_KEY_PARTS = 16  # tomllib's time and memory grow with the square of a key's parts.
_LONG_NUMBER = re.compile(rf"\b[0-9]\w{{{_MOST_DIGITS}}}")
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?m)(?:^[ \t\[]*+|[{{,])(?:{_KEY_PART}\.){{{_MOST_KEY_PARTS}}}")


def write_campaign(campaign: Campaign) -> bytes:
    """The bytes of the campaign's TOML file."""
    import tomli_w  # Imported late, since the static site reads campaigns without it.

    return tomli_w.dumps(
        {"name": campaign.name, "rules": campaign.rules} | campaign.sections
    ).encode()


def read_campaign(data: bytes, name: str | None = None) -> Campaign:
    """The campaign in a TOML file, or a refusal that names every bad entry.

    `name` takes the place of the file's own name for it.
    """
    document = _document(data)
    head = {key: document.pop(key, None) for key in _HEAD} | ({"name": name} if name else {})
    if lacking := [key for key, value in head.items() if not isinstance(value, str)]:
        raise InvalidInputError(
            f"The file has no {listing(lacking)}. Above its first section it needs two lines "
            'like name = "Our table" and rules = "GAME".'
        )
    rules, faults = game(head["rules"]).rules, []
    sections: dict[str, Any] = {section: {} for section in SECTIONS}
    entries = list(_entries(document))
    check_size(len(entries), 0)
    seen = set()
    for path, value in entries:
        try:
            section, *member, key = _checked_path(path)
            if (same := (section, *map(str.casefold, member), words(key))) in seen:
                raise InvalidInputError("There are two entries of this name. Keep one.")
            seen.add(same)
            if section != "rulings":
                place = sections[section].setdefault(member[0], {}) if member else sections[section]
                place[read_name(key)] = read_phrase(value)
                continue
            id_, option = read_ruling(rules, key, value)
            if option != game(rules).rulings[id_].default:  # Only switched rulings are stored.
                sections[section][id_] = option
        except SunderError as refusal:
            faults.append((".".join(path), str(refusal)))
    campaign = Campaign(read_campaign_name(head["name"]), rules, **sections)
    campaign, unread = with_pastes_read(migrate_campaign(campaign))
    faults += [(entry.path, str(why)) for entry, why in (dict(problems(campaign)) | unread).items()]
    if faults:
        raise CampaignError(faults)
    return campaign


def _name_in(data: bytes) -> str:
    """The campaign's name in a file that `write_campaign` wrote."""
    name = tomllib.loads(data.decode()).get("name")
    if not isinstance(name, str):
        raise ValueError("it has no name")
    return name


DELETED_CAMPAIGNS = DeletedExports("campaign", ".toml", _name_in)


def _document(data: bytes) -> dict[str, Any]:
    """The file's TOML as plain data, with its top-level keys in lower case."""
    from sunderkit.decoding import decoded  # Keeps Beautiful Soup out of start-up.

    if len(data) > limits.CAMPAIGN_BYTES:
        raise LimitError(f"A campaign file may be {limits.CAMPAIGN_BYTES // 10**6} MB at most.")
    text = decoded(data, save_as="UTF-8").text
    _check_safe_to_parse(text)
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InvalidInputError(
            f'The file is not TOML: {error}. Write each entry once, as "name" = "phrase", with '
            "straight quotes."
        ) from error
    lowered = {key.lower(): value for key, value in document.items()}
    if len(lowered) < len(document):
        raise InvalidInputError("The file has one section twice, in two letter cases. Keep one.")
    return lowered


def _check_safe_to_parse(text: str) -> None:
    """Refuse what would make tomllib fail with a bare ValueError, or run out of memory."""
    for pattern, what in (
        (_LONG_NUMBER, f"a number of over {_MOST_DIGITS:,} digits"),
        (_LONG_KEY, f"a name with over {_MOST_KEY_PARTS} parts between dots"),
    ):
        if found := pattern.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise LimitError(f"Line {line:,} of the file has {what}. No entry needs one.")


def _entries(
    table: dict[str, Any], path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value in a table, with the keys that lead to it, such as ("party", "Bron", "axe")."""
    for key, value in table.items():
        if isinstance(value, dict) and len(path) < 3:
            yield from _entries(value, (*path, key))
        else:
            yield (*path, key), value


def _checked_path(path: tuple[str, ...]) -> tuple[str, ...]:
    """A section and a key, with the member's name between them in the party."""
    if len(path) == 1:
        hint = did_you_mean(path[0], _HEAD) or f" Put it under one of {listing(SECTIONS, 'or')}."
        raise InvalidInputError(f"{quote(path[0])} is in no section.{hint}")
    section, *rest = read_section(path[0]), *path[1:]
    if section != "party":
        if rest[1:]:
            raise InvalidInputError("An entry is one phrase. Put quotes around a name with a dot.")
        return section, *rest
    member, _, key = ".".join(rest).rpartition(".")
    if not member:
        raise InvalidInputError(
            f'Give each member a section, like [party.{key}], and name each entry: axe = "...".'
        )
    return section, one_line(member, "member's name"), key
