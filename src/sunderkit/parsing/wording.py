"""The lines that reading a text gives in every game."""

from sunderkit.wording import Wording

say = Wording(__file__)
