"""The lines that reading table talk says."""

from sunderkit.wording import Wording

say = Wording(__file__)
