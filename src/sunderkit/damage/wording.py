"""The lines that the games with typed damage share."""

from sunderkit.wording import Wording

say = Wording(__file__)
