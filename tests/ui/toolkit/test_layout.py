"""Rows and columns."""

import pygame

from game.ui.toolkit.layout import Column, EqualRow, Region, Row, Stack, spring


class Words(Region):
    """Text of that many points, which wraps into lines of 10 if it may."""

    def __init__(self, length, wraps=False):
        self.length, self.wraps = length, wraps

    def least_width(self):
        return 0 if self.wraps else self.length

    def least_height(self, width):
        return 10 * -(-self.length // width) if self.wraps else 10


def spans(layout, items, width=200):
    layout.at(pygame.Rect(0, 0, width, 40))
    return [(item.area.left, item.area.width) for item in items]


def test_an_item_has_its_usual_size_until_its_text_needs_more():
    items = Words(20).sized(50), Words(70).sized(50), Words(5).sized(30)
    row = Row(items[0], items[1], 4, spring(), items[2], gap=8)
    assert spans(row, items) == [(0, 50), (58, 70), (170, 30)]


def test_a_lack_of_room_comes_out_of_slack_before_text():
    items = Words(20).sized(100), Words(90)
    assert spans(Row(*items), items, 120) == [(0, 30), (30, 90)]


def test_what_one_item_cannot_stretch_to_goes_to_the_others():
    items = Region().stretched(), Region().stretched(longest=30)
    assert spans(Row(*items), items) == [(0, 170), (170, 30)]


def test_equal_items_give_way_to_a_long_text():
    short, long = (Words(10), Words(20)), (Words(10), Words(150))
    assert spans(EqualRow(*short, gap=10), short) == [(0, 95), (105, 95)]
    (_, narrow), (_, wide) = spans(EqualRow(*long, gap=10), long)
    assert wide == 150 and narrow == 40


def test_a_column_makes_room_for_wrapped_text():
    ground, words, below = Region(), Words(250, wraps=True), Region().sized(20, 5, centred=True)
    card = Stack(ground, Column(words, below, gap=2, padding=(10, 3)))
    assert card.wanted_height(120) == 3 + 30 + 2 + 5 + 3
    card.at(pygame.Rect(0, 0, 120, 43))
    assert (ground.area, words.area, below.area) == ((0, 0, 120, 43), (10, 3, 100, 30), (50, 35, 20, 5))
