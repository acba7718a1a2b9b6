"""What is said of a pasted object."""

from sunderkit.wording import Wording

say = Wording(__file__)
