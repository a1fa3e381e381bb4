"""Plottable circuit-board posters and books with proven puzzles as their chips."""
