"""The limits on each SSH or browser client. docs/dev/limits.md explains them."""

LOGIN_TIMEOUT_SECONDS = 120
#: The most sockets that may be open without having logged in: in total, and from one address. Each
#: limit is raised to the corresponding limit on connections, if that is higher.
MAX_PENDING_LOGINS = 200
MAX_PENDING_LOGINS_PER_ADDRESS = 60
MAX_COMMAND_LENGTH = 1000

MAX_WIDTH = 300
MAX_HEIGHT = 100
RESIZE_DELAY_SECONDS = 0.25

EVENTS_PER_SECOND = 100
BYTES_PER_SECOND = 32 * 1024
#: The minimum for an address's limit on new connections per second. The limit is half the number of
#: connections that the address may have, if that is higher.
MIN_ARRIVALS_PER_SECOND = 5
#: A client may save up this many seconds' worth of a rate limit's allowance, and spend it in one
#: burst.
BURST_SECONDS = 3.0
MAX_THROTTLE_SECONDS = 2.0
#: The fraction of the server's CPU time that one client's input, or one address, may use.
MAX_CPU_SHARE = 0.25
#: An address counts as active for this long after its last input.
ACTIVE_AFTER_INPUT_SECONDS = 60
MAX_UNREAD_INPUT_BYTES = 16 * 1024
MAX_UNSENT_OUTPUT_BYTES = 64 * 1024
