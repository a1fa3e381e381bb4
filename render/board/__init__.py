"""A circuit board. ``layout.py`` fixes the sheet's items, has the solver grow the rest, and tidies it.

brief     all that a sheet asks of its board
island    an area of any shape that the art keeps out of
fixture   a window that the sheet wants kept clear, which the board builds a part around
floor     which cells are taken so far
part      anything mounted on the board: fixed before the solve, or grown in it as a large tile
pin       a cell at the rim of a part, from which a trace may leave. Presets call its tile ``terminal``.
bus       one or more traces that run abreast from a row of pins; each is a *lane*
way       one course that a bus could take, with the tiles on it
net       traces and wires that are joined
"""
