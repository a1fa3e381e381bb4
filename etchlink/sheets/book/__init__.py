"""Books: ``plan`` shares puzzles out over pages, ``draw`` makes a sheet of any one page, and ``binding`` the volumes.

part     what a page is for: the cover, the puzzles, the hints and so on
folio    all that a page shows besides its puzzles
frame    a page inside its margins and gutter
band     the strip of board that heads a page of text
chip     a puzzle with its nameplate, mounted on a page's board
panel    a picture of a puzzle with a heading and a caption: a hint, a lesson, a step of an example or an answer
ruler    the small numbers of a grid's rows and columns
wrap     a printer's cover: the back, the spine and the front on one sheet
"""
