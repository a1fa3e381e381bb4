"""Stacked shapes to pen strokes. Millimetres throughout, with y down the page."""
