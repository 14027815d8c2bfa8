"""How much the server takes on. The manual states each of these."""

MOST_BYTES = 1_000_000  # of a request's address and headers, and of its body
MOST_SECONDS = 120
MOST_TRIP_HANDS = 200_000
MOST_SAMPLES = 1_000_000
MOST_MACHINES = 8  # side by side
MOST_SEATS = 100  # practice machines that are remembered

WORKERS = 4
SLOW_WORKERS = 2
MOST_WAITING = 16  # questions of each kind, quick and slow
THREADS = 2 * MOST_WAITING + 8  # so that a page and its files can always be served
