"""Input beyond these limits is refused at once. docs/input.md states them."""

MAX_FILE_BYTES = 200_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 500
MAX_CELL = 32_767  # what xlsx holds
MAX_WORD_SOUNDS = 250
MAX_NUMBER = 10**18
MAX_SHEET_NUMBERS = 100_000
