"""`sunder scene`: remembering a whole night."""

from sunderkit.cli.scene import manage, play, prepare
from sunderkit.cli.scene.group import scene_command

__all__ = ["manage", "play", "prepare", "scene_command"]
