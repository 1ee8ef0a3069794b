"""The real bot process under load, against the loopback Discord."""
