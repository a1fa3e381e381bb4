"""The benchmark's XML reader, against the same tiles written with edge codes."""

from bench.solver import measure, read_tile_set
from wfc import Tile, compile_tiles

PIPES = """<set><tiles>
  <tile name="floor" symmetry="X" weight="2.5"/> <tile name="pipe" symmetry="I"/> <tile name="elbow" symmetry="L"/>
</tiles><neighbors>
  <neighbor left="floor" right="floor"/>   <neighbor left="floor" right="pipe"/>
  <neighbor left="floor" right="elbow"/>   <neighbor left="pipe" right="pipe"/>
  <neighbor left="pipe" right="elbow"/>    <neighbor left="pipe 1" right="pipe 1"/>
  <neighbor left="elbow" right="pipe 1"/>  <neighbor left="elbow" right="elbow 1"/>
  <neighbor left="elbow" right="elbow 2"/> <neighbor left="elbow 1" right="elbow"/>
  <neighbor left="elbow 2" right="elbow"/>
</neighbors></set>"""


def test_listed_neighbours_expand_to_all_their_turns_and_mirrors(tmp_path):
    (tmp_path / "pipes.xml").write_text(PIPES)
    adjacency = read_tile_set(tmp_path / "pipes.xml")
    edges = [(0, 0, 0, 0), (1, 0, 1, 0), (0, 1, 0, 1), (1, 1, 0, 0), (1, 0, 0, 1), (0, 0, 1, 1), (0, 1, 1, 0)]
    tiles = [Tile(str(codes), codes, 1 if any(codes) else 2.5, turns=1) for codes in edges]
    assert adjacency == compile_tiles(tiles).adjacency
    assert measure(adjacency, 10, 3)[1] == 0
