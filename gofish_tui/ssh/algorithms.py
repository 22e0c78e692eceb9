"""The SSH algorithms that the server offers: modern ones that take little CPU time."""

from .internals import has_key_exchange

# curve25519 must come first. Dropbear clients start a curve25519 key exchange before they receive
# the server's list, and AsyncSSH cannot recover if the server prefers another.
_KEY_EXCHANGES = (
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "mlkem768x25519-sha256",
    "ecdh-sha2-nistp256",
)

ALGORITHMS = {
    "kex_algs": [name for name in _KEY_EXCHANGES if has_key_exchange(name)],
    # ChaCha20 is left out because most clients would choose it, and AsyncSSH's implementation is
    # slow: it sets up three ciphers for each packet.
    "encryption_algs": [
        "aes256-gcm@openssh.com",
        "aes128-gcm@openssh.com",
        "aes256-ctr",
        "aes128-ctr",
    ],
    "mac_algs": [
        "hmac-sha2-256-etm@openssh.com",
        "hmac-sha2-512-etm@openssh.com",
        "hmac-sha2-256",
        "hmac-sha2-512",
    ],
    "signature_algs": [
        "ssh-ed25519",
        "sk-ssh-ed25519@openssh.com",
        "ecdsa-sha2-nistp256",
        "ecdsa-sha2-nistp384",
        "ecdsa-sha2-nistp521",
        "sk-ecdsa-sha2-nistp256@openssh.com",
        "rsa-sha2-512",
        "rsa-sha2-256",
    ],
    "compression_algs": ["none"],
}
