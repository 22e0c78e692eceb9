"""What one client may use. docs/hosting.md states each of these."""

LOGIN_SECONDS = 20
#: A client that answers none of three keepalives has gone.
KEEPALIVE_SECONDS = 15
MAX_CHANNELS = 4
MAX_COMMAND = 1000

#: Clients over a connection limit are let in far enough to be told so, this many at a time.
MAX_BEING_REFUSED = 20
REFUSAL_SECONDS = 3

MAX_WIDTH, MAX_HEIGHT = 300, 100
RESIZE_SECONDS = 0.25

EVENTS_PER_SECOND = 100
BURST_SECONDS = 3.0
#: Input that is slow to handle is spaced out to take at most this share of the server's time.
TIME_SHARE = 0.25
MAX_UNREAD_INPUT = 16 * 1024
MAX_UNSENT_OUTPUT = 64 * 1024
