"""What one client may use. docs/hosting.md states each of these."""

LOGIN_SECONDS = 20
#: A client that answers none of three keepalives has gone.
KEEPALIVE_SECONDS = 15
MAX_CHANNELS = 4
MAX_COMMAND = 1000
MAX_VARIABLES, MAX_ENVIRONMENT = 500, 64 * 1024

#: Clients over a connection limit are let in far enough to be told so, this many at a time.
MAX_BEING_REFUSED = 20
REFUSAL_SECONDS = 3

MAX_WIDTH, MAX_HEIGHT = 300, 100
RESIZE_SECONDS = 0.25

EVENTS_PER_SECOND = 100
BYTES_PER_SECOND = 32 * 1024
#: An address may open as many connections in this time as it may hold at once.
RECONNECT_SECONDS = 2.0
BURST_SECONDS = 3.0
#: Less than REFUSAL_SECONDS, so that a client made to wait is still told why it is refused.
MAX_WAIT_SECONDS = 2.0
#: Input that is slow to handle is spaced out to take at most this share of the server's time.
TIME_SHARE = 0.25
MAX_UNREAD_INPUT = 16 * 1024
MAX_UNSENT_OUTPUT = 64 * 1024
#: AsyncSSH answers requests whether or not the client reads.
MAX_UNSENT_REPLIES = 1024 * 1024
