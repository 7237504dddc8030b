"""Limits on one expression, all far above real use."""

MAX_LENGTH = 500
MAX_NESTING = 20
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000
MAX_TOTAL = 10**15  # Still exact as a JavaScript number.
MAX_THROWS = 10_000  # Counting rerolls and explosions.
_MAX_REPEATED_THROWS = 100_000  # For all the rolls of one request.
