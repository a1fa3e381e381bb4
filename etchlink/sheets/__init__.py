"""Posters, books and frames: boards and puzzles put together on paper."""
