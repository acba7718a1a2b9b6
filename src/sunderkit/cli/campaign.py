"""`sunder campaign` and `sunder rulings`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sunderkit import limits
from sunderkit.campaigns import Campaign, CampaignGame, CampaignStore
from sunderkit.campaigns.campaign import SECTIONS
from sunderkit.campaigns.checking import meaning_of
from sunderkit.cli import keeping, options
from sunderkit.cli.output import literal, print_json, say, say_each, table
from sunderkit.database.files import read_file, write_file
from sunderkit.errors import InvalidInputError
from sunderkit.model.rulings import ListRuling, written_option
from sunderkit.text import listing, quote
from sunderkit.views.campaigns import campaign_listing_view, campaign_view, ruling_views

if TYPE_CHECKING:
    from sunderkit.scenes import SceneStore

_name_argument = click.argument(
    "name", shell_complete=options.completing_from(lambda _: options.campaign_names())
)
_section_argument = click.argument(
    "section", shell_complete=options.completing_from(lambda _: list(SECTIONS))
)


@click.command("rulings", cls=options.Command)
@options.rules_option
@options.json_option
def rulings_command(rules: str | None, as_json: bool) -> None:
    """What have we decided where the game is silent?

    A campaign can switch those that have options.

    Example: sunder rulings -r alacrity
    """
    game = options.chosen_game(rules)
    if as_json:
        print_json(ruling_views(game))
        return
    for ruling in sorted(game.rulings.values(), key=lambda each: len(each.options) == 1):
        value = f" = {written_option(ruling.value(game.switches))}" if ruling.options[1:] else ""
        say(literal(ruling.id, "cyan"), f"{value}: {ruling.said(game.switches)}", hang=4)
        if value:
            choices = listing(map(written_option, ruling.options), "or")
            many = "default, none, or any of " if isinstance(ruling, ListRuling) else ""
            say(f"Options: {many}{choices}.", style="dim", indent=4)
    say()
    say('To switch one: "sunder campaign set NAME rulings ID OPTION".')


@click.group("campaign", cls=options.Group)
def campaign_command() -> None:
    """Keep your table's own objects, rulings and party.

    A campaign's name works wherever -r takes a game's.

    \b
    Examples:
      sunder campaign new Coast -r alacrity
      sunder campaign set Coast party Bron.axe "4d10 slashing"
      sunder odds -r Coast "strong wooden door" --within 2
    """


@campaign_command.command()
@click.argument("name")
@options.rules_option
@options.json_option
def new(name: str, rules: str | None, as_json: bool) -> None:
    """Start a campaign.

    Example: sunder campaign new Marches -r pf1
    """
    game = options.chosen_game(rules)
    if rules and game.name != game.rules:
        raise InvalidInputError(
            f"{quote(game.name)} is a campaign. To copy it, export it and import that with --name."
        )
    _say_campaign(CampaignStore().new(name, game.rules), as_json=as_json)


@campaign_command.command("list")
@options.json_option
def list_campaigns(as_json: bool) -> None:
    """List the campaigns.

    Example: sunder campaign list
    """
    campaigns = CampaignStore().campaigns()
    if as_json:
        print_json([campaign_listing_view(each) for each in campaigns])
    elif campaigns:
        table(("Campaign", "Game"), ((each.name, each.rules) for each in campaigns))
    else:
        say('No campaigns yet. Start one with "sunder campaign new NAME -r GAME".')


@campaign_command.command()
@_name_argument
@options.json_option
def show(name: str, as_json: bool) -> None:
    """Show a campaign's entries.

    Example: sunder campaign show Coast
    """
    _say_campaign(CampaignStore().campaign(name), as_json=as_json)


@campaign_command.command("set")
@_name_argument
@_section_argument
@click.argument("key")
@click.argument("value")
@options.json_option
def set_entry(name: str, section: str, key: str, value: str, as_json: bool) -> None:
    """Add or replace one entry.

    SECTION is rulings, materials, objects, attacks or party. In the party, KEY
    is a member's name and the entry's.

    \b
    Examples:
      sunder campaign set Coast rulings skips-soak "acid, force"
      sunder campaign set Coast objects "cell door" "strong wooden door, si 30"
      sunder campaign set Coast party Mira.dagger "2d10 piercing"
    """
    store = CampaignStore()
    before = set(store.campaign(name).entries())
    campaign = store.set(name, section, key, value)
    if as_json:
        print_json(campaign_view(campaign))
        return
    say(f"Set {key} in {campaign.name}.", style="bold")
    say(meaning_of(campaign, section, key), indent=2)
    for line in campaign.remarks:
        say(line, style="dim", indent=2)
    for entry in before - set(campaign.entries()):
        say(f"It was {quote(entry.value, limits.TEXT)}.", style="dim", indent=2)
    say_each(campaign.migrated, style="yellow")


@campaign_command.command("unset")
@_name_argument
@_section_argument
@click.argument("key")
@options.json_option
def unset_entry(name: str, section: str, key: str, as_json: bool) -> None:
    """Take out one entry, or a whole member of the party.

    Example: sunder campaign unset Coast party Mira.dagger
    """
    store = CampaignStore()
    before = list(store.campaign(name).entries())
    campaign = store.unset(name, section, key)
    if as_json:
        print_json(campaign_view(campaign))
        return
    left = set(campaign.entries())
    gone = [f"{each.key} ({each.value})" for each in before if each not in left]
    say(f"Took {listing(gone)} out of {campaign.name}." if gone else "It is as usual already.")
    say_each(campaign.migrated, style="yellow")


@campaign_command.command()
@_name_argument
@click.argument("new_name")
@options.json_option
def rename(name: str, new_name: str, as_json: bool) -> None:
    """Give a campaign a new name. Its scenes stay in it.

    Example: sunder campaign rename Coast "Iron Coast"
    """
    store = _scene_store()
    before = store.campaigns.campaign(name)
    campaign = store.rename_campaign(before.name, new_name)
    if as_json:
        print_json(campaign_view(campaign))
    else:
        say(f"Renamed {before.name} to {campaign.name}.")


@campaign_command.command("rename-member")
@_name_argument
@click.argument("member")
@click.argument("new_name")
@options.json_option
def rename_member(name: str, member: str, new_name: str, as_json: bool) -> None:
    """Rename a party member, in the campaign's scenes too.

    Example: sunder campaign rename-member Coast Bron Bronwen
    """
    store = _scene_store()
    old = store.campaigns.campaign(name).member(member)
    campaign = store.rename_member(name, old, new_name)
    if as_json:
        print_json(campaign_view(campaign))
    else:
        say(f"{old} is now {campaign.member(new_name)} in {campaign.name}.")


@campaign_command.command("restore")
@click.argument("file", required=False)
@click.option("--name", metavar="NAME", help="A new name for it.")
@options.json_option
def restore_deleted(file: str | None, name: str | None, as_json: bool) -> None:
    """List the deleted campaigns, or bring back the one in FILE.

    Example: sunder campaign restore
    """
    if file is not None:
        _say_campaign(_scene_store().restore_deleted_campaign(file, name), as_json=as_json)
    elif name is not None:
        raise InvalidInputError('Say which FILE to restore. "sunder campaign restore" lists them.')
    else:
        keeping.say_deleted_list("campaign", CampaignStore().deleted(), as_json=as_json)


@campaign_command.command()
@_name_argument
@keeping.yes_option
@options.json_option
def delete(name: str, yes: bool, as_json: bool) -> None:
    """Delete a campaign, leaving its export in the data folder.

    It takes the whole name. Its scenes stay as they are.

    Example: sunder campaign delete Coast --yes
    """
    store = CampaignStore()
    found = store.exactly(name)
    keeping.confirm_delete(found.name, yes=yes)
    keeping.say_deleted(found.name, store.delete(found.id), as_json=as_json)


@campaign_command.command("import")
@keeping.file_argument
@click.option("--name", metavar="NAME", help="A name in place of the file's own.")
@click.option("--force", is_flag=True, help="Replace a campaign of the same name.")
@options.json_option
def import_file(file: Path, name: str | None, force: bool, as_json: bool) -> None:
    """Read a campaign from a TOML file: all of it, or nothing.

    Example: sunder campaign import coast.toml --force
    """
    data = read_file(file, limits.CAMPAIGN_BYTES)
    campaign = CampaignStore().restore(data, name, force=force)
    _say_campaign(campaign, as_json=as_json)
    for line in () if as_json else campaign.remarks:
        say(line, style="dim")


@campaign_command.command()
@_name_argument
@keeping.file_argument
@keeping.force_option
@options.json_option
def export(name: str, file: Path, force: bool, as_json: bool) -> None:
    """Write a campaign as a TOML file.

    Example: sunder campaign export Coast coast.toml
    """
    store = CampaignStore()
    campaign = store.campaign(name)
    write_file(file, store.export(campaign.name), overwrite=force)
    keeping.say_exported(campaign.name, file, f"all of {campaign.name}", as_json=as_json)


def _scene_store() -> "SceneStore":
    from sunderkit.scenes import SceneStore  # Slow to import, and most commands here need no scene.

    return SceneStore()


def _say_campaign(campaign: Campaign, *, as_json: bool) -> None:
    if as_json:
        print_json(campaign_view(campaign))
        return
    title = CampaignGame.of(campaign).title
    say(f"{campaign.name} ({title}). Use it with -r {shlex.quote(campaign.name)}.", style="bold")
    section = ""
    for entry in campaign.entries():
        if entry.section != section:
            section = entry.section
            say(section.title(), style="bold", indent=2)
        say(literal(entry.key, "cyan"), f": {entry.value}", indent=4)
    if not section:
        say('No entries yet. Add one with "sunder campaign set".', indent=2)
    say_each(campaign.migrated, style="yellow")
