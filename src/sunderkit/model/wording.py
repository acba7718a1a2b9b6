"""The lines and rulings that every game shares."""

from sunderkit.model.rulings import rulings_in
from sunderkit.wording import Wording

say = Wording(__file__)
CARRY_OVER = rulings_in(say)["carry-over"]
