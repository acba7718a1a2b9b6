"""What is said of pasted text."""

from sunderkit.wording import Wording

say = Wording(__file__)
