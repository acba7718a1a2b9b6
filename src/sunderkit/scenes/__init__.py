"""Scenes: objects, attackers and a clock that are remembered, with exact undo."""

from sunderkit.scenes.actions import Action
from sunderkit.scenes.adding import Add
from sunderkit.scenes.editing import Close, Edit, Hide, Open, Remove, Repair, Reveal, SetRemaining
from sunderkit.scenes.history import Entry
from sunderkit.scenes.outlook import Outlook, outlook
from sunderkit.scenes.play import Hit, Try
from sunderkit.scenes.sheets import ImportSheet, write_sheet
from sunderkit.scenes.state import Attacker, Scene, SceneObject
from sunderkit.scenes.store import Outcome, SceneStore
from sunderkit.scenes.turns import Deadline, Dismiss, Gather, NextRound, SetAttacker
from sunderkit.scenes.work import Work

__all__ = [
    "Action",
    "Add",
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
    "Open",
    "Outcome",
    "Outlook",
    "Remove",
    "Repair",
    "Reveal",
    "Scene",
    "SceneObject",
    "SceneStore",
    "SetAttacker",
    "SetRemaining",
    "Try",
    "Work",
    "outlook",
    "write_sheet",
]
