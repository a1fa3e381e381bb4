"""A drawing to SVG, PDF, PNG, GIF, HPGL and G-code."""
