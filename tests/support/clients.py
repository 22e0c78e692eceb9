"""A remote client with no transport."""

from gofish_tui.serving.client_io import ClientIO


class Recorded(ClientIO):
    sent, unsent_bytes = b"", 0

    def send(self, data, *, error):
        self.sent += data
