"""Books: ``plan`` shares puzzles out over pages, and ``draw`` makes a sheet of any one page, knowing no other.

part     the cover, the how-to-play pages, the puzzles, the hints or the answers
frame    a page inside its margins and gutter
band     the strip of board that heads a page of text
chip     a puzzle with its heading, mounted on a page's board
"""
