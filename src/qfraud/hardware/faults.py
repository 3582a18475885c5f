"""What can go wrong on the way to a service, and saying so without the user's token."""

import socket
import ssl
from collections.abc import Iterable

import requests
import urllib3

NETWORK_FAULTS = (
    ConnectionError,
    TimeoutError,
    socket.gaierror,
    ssl.SSLError,
    requests.RequestException,
    urllib3.exceptions.HTTPError,
)
RUN_AGAIN = "Running again collects the jobs that were paid for."


def without_tokens(error: Exception, tokens: Iterable[str | None]) -> str:
    """The error as one line."""
    text = str(error) or type(error).__name__
    for token in tokens:
        if token:
            text = text.replace(token, "[token]")
    return " ".join(text.split()).rstrip(".")
