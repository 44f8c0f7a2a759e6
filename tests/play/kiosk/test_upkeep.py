"""The PIN's delays, the watchdog and the log."""

import logging

import pytest

from game.play.kiosk.logs import LARGEST_LOG, LOG_NAME, OLD_LOGS, kiosk_log
from game.play.kiosk.pin import PinLock
from game.play.kiosk.watchdog import Watchdog
from tests.support.visitor import notify_socket


def try_pin(lock, digits, now):
    for digit in digits:
        lock.type(digit, now)
    return lock.confirm(now)


def test_wrong_tries_wait_longer_and_longer_and_are_forgiven_in_the_end():
    lock, now, waits = PinLock("2468"), 0, []
    for _ in range(8):
        assert not try_pin(lock, "1111", now)
        waits.append(lock.wait(now))
        assert not try_pin(lock, "2468", now + waits[-1] - 0.1)
        now += waits[-1]
    assert waits == [2, 4, 8, 16, 32, 64, 120, 120]
    assert try_pin(lock, "2468", now)
    assert not try_pin(lock, "24680", now + 1000) and lock.wait(now + 1000) == 2


def test_no_digits_are_no_try():
    lock = PinLock("0")
    assert not lock.confirm(0) and not lock.wait(0)


def test_the_watchdog_is_pinged_well_within_its_patience():
    with notify_socket() as (environment, heard):
        watchdog = Watchdog(environment | {"WATCHDOG_USEC": "3000000"})
        for tick in range(13):
            watchdog.ping(tick / 4)
        watchdog.stop()
        assert heard() == ["READY=1", *["WATCHDOG=1"] * 4, "STOPPING=1"]


def test_a_watchdog_that_has_gone_is_logged_once(caplog):
    with notify_socket() as (environment, _):
        watchdog = Watchdog(environment)
    for now in (0, 10, 20):
        watchdog.ping(now)
    assert caplog.text.count("Cannot reach the watchdog") == 1


def test_the_log_rotates(tmp_path, capsys):
    with kiosk_log(tmp_path / "logs"):
        for _ in range(60):
            logging.getLogger("game.play.show.director").error("x" * 100_000)
    sizes = [path.stat().st_size for path in (tmp_path / "logs").glob(f"{LOG_NAME}*")]
    assert len(sizes) == OLD_LOGS + 1 and max(sizes) <= LARGEST_LOG


@pytest.mark.parametrize("in_the_way", ["home", f"home/{LOG_NAME}/file"])
def test_a_log_that_cannot_be_written_goes_to_standard_error(tmp_path, capsys, in_the_way):
    (tmp_path / in_the_way).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / in_the_way).touch()
    with kiosk_log(tmp_path / "home"):
        logging.getLogger("game").info("Still here")
    said = capsys.readouterr().err
    assert "cannot be written" in said and "Still here" in said
