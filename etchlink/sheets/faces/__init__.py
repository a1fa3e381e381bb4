"""One drawing module a puzzle kind: the face of the chip that holds it."""
