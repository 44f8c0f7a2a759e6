"""The tools for building, in any order, and then the monkey."""

import pytest

from tests.support.desktop_monkey import BUILDING
from tests.support.monkey import Monkey, fence_in


@pytest.mark.parametrize("rule", ["B3/S23:T20,16", "B3/S23", "B2/S34H:P20,16", "B2/S/C3:K20*,16", "W110"])
def test_building_survives_and_is_redone_exactly(launch, tmp_path, monkeypatch, rule):
    fence_in(monkeypatch, tmp_path.resolve())
    player = launch(size=(800, 600))
    (tmp_path / "start.rle").write_text(f"x = 3, y = 1, rule = {rule}\n3o!")
    player.drop(tmp_path / "start.rle")
    monkey, context = Monkey(player, tmp_path, rule), player.context
    commands = [each for each in context.commands if each.id.startswith(BUILDING)]
    chance, view = monkey.chance, player.camera.viewport
    for _ in range(16):
        for command in chance.choices(commands, k=4):
            command.invoke()
            while player.gui.covered:
                monkey.escape()
        places = [
            (chance.randrange(view.left, view.right), chance.randrange(view.top, view.bottom)) for _ in "ab"
        ]
        player.drag(*places, button=chance.choice([1, 1, 1, 3]))
        while player.gui.covered:
            monkey.escape()
    session, last, count = context.session, context.world, 0
    while session.undo_label is not None:
        session.undo()
        count += 1
    for _ in range(count):
        session.redo()
    assert count > 5 and context.world == last
    monkey.play(60)
    monkey.let_go()
