"""How an act that is slower than once a round writes its pace."""

from sunderkit.vocabulary.units import duration


def paced(text: str, every: int, round_seconds: int) -> str:
    """An act's text, with its span if that is more than a round."""
    return f"{text}, every {duration(every, round_seconds, exact=True)}" if every > 1 else text
