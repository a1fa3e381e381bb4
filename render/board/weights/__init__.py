"""The weights that the solver asks for. They make tiles likely; the solver picks each cell and draws its tile.

Edge codes are local, so no tile can know where its trace is bound. A search finds a few ways that a row of pins could
go: to another row, to a new part, or to vias. At each loose end a tile then weighs as much as the ways that have it
there. Where the ways agree the cell is nearly sure, and goes first. Where they part, the solver's draw chooses.

weigher   follows the solver's draws, and knows which cells are loose ends
odds      what the options weigh at a loose end, in an untouched cell, and in ground
scout     decides which pins to search from next
errands   what a row of pins may be searched for
targets   the ways from some pins to each kind of end, with their weights
ways      turns what a search found into the tiles of each way
search    finds where several traces abreast can get to
kit       what the preset's tiles can build
shelf     the preset's parts, and how much each is still wanted
terrain   the preset's composition: its focus and its planes
"""
