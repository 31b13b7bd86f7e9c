"""The sizes beyond which the server refuses a request. They bound how long one job can take."""

MOST_CHARACTERS = 100_000
MOST_BYTES = 1_000_000
MOST_FILE_BYTES = 20_000_000
MOST_SENTENCES = 100
MOST_ORDERS = 20
# Up to here a text is a short job.
SHORT_TEXT = 10_000
