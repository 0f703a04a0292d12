class Refusal(Exception):
    """Why something cannot be done, in the players' words."""
