"""The screens of the quests."""
