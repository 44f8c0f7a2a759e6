"""The lesson, which asks before it tells."""

from tests.support.explaining import load
from tests.support.player import DesktopPlayer

ANSWERS = [
    [(4, 7)],
    [(4, 9)],
    [(4, 9)],
    [(3, 8), (3, 9), (4, 8), (4, 9)],
    [(3, 9), (4, 9), (5, 9)],
    [(4, 8), (6, 9)],
]


def tap(player, *cells):
    for cell in cells:
        player.drag(player.app.shell.view.camera.rect_of((*cell, 1, 1)).center)


def pick_by_key(player, row, column):
    player.press("Up")
    down, right = row - player.app.shell.view.pointed[0], column - player.app.shell.view.pointed[1]
    player.press(*["Down"] * down, *["Up"] * -down, *["Right"] * right, *["Left"] * -right, "Enter")


def test_the_lesson_by_keyboard_leads_to_the_quests_and_leaves_the_board_untouched(player):
    load(player, ("acorn", 20, 20))
    player.press("N", "F2")
    shell, world, told = player.app.shell, player.world, []
    for cells in ANSWERS:
        for cell in cells:
            pick_by_key(player, *cell)
        player.press("Space")
        told.append(shell.lens and shell.lens.explanation.text)
        player.press("Enter")
        player.wait(1.7)
        told.append([label.words for label in shell.labels.showing] or shell.lesson.world.population)
        player.press("Enter")
    assert told == [
        *("Survives: 2 neighbours is just right", 1),
        *("Dies: 4 neighbours is overcrowding", 8),
        *("Is born: 3 neighbours is just right", 1),
        *(None, ["Block"], None, ["Blinker"], None, ["Glider"]),
    ]
    assert "Keep still" in player.texts()
    player.press("Esc")
    assert player.app.shell is player.desktop and player.world is world
    assert player.context.session.undo_label == "Step"


def test_the_lesson_by_mouse_can_go_back_and_be_skipped(player):
    player.click("Help", "Learn")
    tap(player, *ANSWERS[0])
    player.click("Check", "Step", "Next")
    tap(player, *ANSWERS[1])
    player.click("Check", "Back")
    assert "2 of 6: Overcrowding" in player.texts() and not player.app.shell.lesson.quiz.picked
    player.click("Back")
    assert "1 of 6: Loneliness" in player.texts()
    player.click("Skip the lesson")
    assert player.app.shell is player.desktop and player.alive() == set()


def test_a_wrong_answer_is_explained_and_pressing_on_gets_nowhere(player):
    player.press("F2", *["Space"] * 4, "H")
    lesson = player.app.shell.lesson
    assert lesson.number == 0 and lesson.words.startswith("Tap at least one cell")
    assert lesson.words.endswith("Tap the cells that you think will survive.")
    tap(player, (0, 0))
    assert lesson.words.startswith("That cell is empty") and not lesson.quiz.picked
    assert lesson.words.endswith("Tap the cells that you think will survive.")
    tap(player, (4, 7), (3, 6))
    player.click("Check")
    assert "Not quite. The ringed cell has 1 live neighbour, and with fewer than 2" in lesson.words
    assert player.app.shell.lens.explanation.text == "Dies: 1 neighbour is loneliness"
    player.click("Show me")
    assert (
        "Only the middle one has 2 live neighbours. A cell with fewer dies of loneliness." in player.texts()
    )


def test_the_text_grows_with_the_window(player):
    player.press("F2")
    small = player.gui.style.scale
    player.resize((1920, 1200))
    assert player.gui.style.scale > 1.4 * small


def test_the_desktops_button_opens_the_puzzles_which_hold_the_lesson(player):
    player.click("Puzzles", "Take the lesson")
    assert "1 of 6: Loneliness" in player.texts()
    player.click("Skip the lesson", "Back")
    assert player.app.shell is player.desktop


def test_the_lesson_opens_where_it_was_left_and_says_how_much_is_missing(tmp_path):
    player = DesktopPlayer(tmp_path)
    player.press("F2")
    for cells in ANSWERS[:3]:
        tap(player, *cells)
        player.press("Space", "Space", "Space")
    player.leave()
    player = DesktopPlayer(tmp_path)
    player.press("F2")
    assert "4 of 6: A still life" in player.texts()
    for cells, words in ((ANSWERS[3][:1], "Some are missing."), (ANSWERS[3][1:3], "One is missing.")):
        tap(player, *cells)
        player.press("Space")
        assert player.app.shell.lesson.words.startswith(words)
    player.leave()
