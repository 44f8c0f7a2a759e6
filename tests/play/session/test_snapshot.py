"""Packing worlds."""

import zlib

import pytest

from game.life.surface import Surface
from game.play.session.moves import Randomise
from game.play.session.snapshot import NewerSnapshotError, Snapshot
from tests.support.sessions import drawn, soup
from tests.support.storage import SAMPLES


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S345/C4", "B2-a/S12", "W30"])
@pytest.mark.parametrize("generations", [0, 9, 300])
def test_a_world_comes_back_whole(rule, generations):
    world = Randomise(1).apply(soup(13, 19, rule)).advance(generations)
    assert Snapshot.from_bytes(Snapshot.of(world).to_bytes()).restore() == world


def test_version_2_holds_a_surface_and_counts_past_64_bits():
    world = Snapshot.from_bytes((SAMPLES / "snapshot-v2.bin").read_bytes()).restore()
    assert world == drawn(".....", ".....", ".ooo.", ".....", ".....").replace(wrap=Surface("S")).advance(
        10**20
    )
    assert [Snapshot.of(each).to_bytes()[8] for each in (soup(), world)] == [1, 2]


def test_old_ages_are_kept():
    world = drawn("oo", "oo").advance(70_000)
    assert Snapshot.of(world).restore().mean_age == 70_000


def test_any_damage_is_noticed():
    data = Snapshot.of(soup().advance(3)).to_bytes()
    for place in range(len(data)):
        for damaged in (data[:place], data[:place] + bytes([data[place] ^ 16]) + data[place + 1 :]):
            with pytest.raises(ValueError, match="saved board"):
                Snapshot.from_bytes(damaged)


def test_a_newer_version_is_told_from_damage():
    body = b"GBWORLD\n\x03\x00 laid out in some other way"
    with pytest.raises(NewerSnapshotError, match="version 3"):
        Snapshot.from_bytes(body + zlib.crc32(body).to_bytes(4, "little"))
