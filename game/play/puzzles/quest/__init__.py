"""Quests without their window: a drawing on a free board, judged by running it."""
