"""A solved board as shapes. ``stack.py`` puts them in order, from back to front."""
