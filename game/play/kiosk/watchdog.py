"""The pings that tell systemd that frames are still being drawn, by the protocol of sd_notify(3)."""

import logging
import math
import socket
from collections.abc import Mapping

_log = logging.getLogger(__name__)
_LONGEST_INTERVAL = 5.0  # seconds


class Watchdog:
    """A sender of pings, which does nothing unless the environment names a socket, as systemd's does."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        address = environment.get("NOTIFY_SOCKET", "") if hasattr(socket, "AF_UNIX") else ""
        self._address = "\0" + address[1:] if address.startswith("@") else address
        patience = environment.get("WATCHDOG_USEC", "")
        third = int(patience) / 3e6 if patience.isdecimal() else math.inf
        self._interval = min(third, _LONGEST_INTERVAL)
        self._pinged_at: float | None = None
        self._failing = False

    def ping(self, now: float) -> None:
        """Call this once a frame. The first call also says that the exhibit has started."""
        if self._pinged_at is None:
            self._send("READY=1")
        elif now - self._pinged_at < self._interval:
            return
        self._pinged_at = now
        self._send("WATCHDOG=1")

    def stop(self) -> None:
        """Say that the silence to come is meant."""
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message.encode(), self._address)
            self._failing = False
        except OSError as error:
            if not self._failing:
                _log.warning("Cannot reach the watchdog: %s", error)
            self._failing = True
