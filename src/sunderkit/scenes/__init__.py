"""Scenes: objects, attackers and a clock that are remembered, with exact undo."""

from sunderkit.scenes.actions.adding import Add
from sunderkit.scenes.actions.campaign import AdoptRulings
from sunderkit.scenes.actions.change import Action
from sunderkit.scenes.actions.editing import (
    Close,
    Edit,
    Open,
    Remove,
    Repair,
    SetRemaining,
)
from sunderkit.scenes.actions.pasting import Paste
from sunderkit.scenes.actions.play import Hit
from sunderkit.scenes.actions.setting_up import SetUp
from sunderkit.scenes.actions.showing import Hide, Reveal
from sunderkit.scenes.actions.taking_a_turn import TakeTurn
from sunderkit.scenes.actions.tries import Try
from sunderkit.scenes.actions.turns import Deadline, Dismiss, Gather, NextRound, SetAttacker
from sunderkit.scenes.actions.work import NextShot, Wait, Work
from sunderkit.scenes.attacker import Attacker
from sunderkit.scenes.outlook import Outlook, outlook, outlooks
from sunderkit.scenes.players import players_hits, players_names
from sunderkit.scenes.sheets.importing import ImportSheet
from sunderkit.scenes.sheets.writing import write_sheet
from sunderkit.scenes.state import Scene, SceneObject
from sunderkit.scenes.storage.backup import RestoredBackup, RestoredItem
from sunderkit.scenes.storage.history import Entry
from sunderkit.scenes.storage.listings import SceneListing
from sunderkit.scenes.storage.outcome import Outcome
from sunderkit.scenes.storage.store import SceneStore

__all__ = [
    "Action",
    "Add",
    "AdoptRulings",
    "Attacker",
    "Close",
    "Deadline",
    "Dismiss",
    "Edit",
    "Entry",
    "Gather",
    "Hide",
    "Hit",
    "ImportSheet",
    "NextRound",
    "NextShot",
    "Open",
    "Outcome",
    "Outlook",
    "Paste",
    "Remove",
    "Repair",
    "RestoredBackup",
    "RestoredItem",
    "Reveal",
    "Scene",
    "SceneListing",
    "SceneObject",
    "SceneStore",
    "SetAttacker",
    "SetRemaining",
    "SetUp",
    "TakeTurn",
    "Try",
    "Wait",
    "Work",
    "outlook",
    "outlooks",
    "players_hits",
    "players_names",
    "write_sheet",
]
