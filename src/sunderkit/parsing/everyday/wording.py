"""What is said of an everyday thing."""

from sunderkit.wording import Wording

say = Wording(__file__)
