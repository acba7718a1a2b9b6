"""The lines that campaigns add to an answer."""

from sunderkit.wording import Wording

say = Wording(__file__)
