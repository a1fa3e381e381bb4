"""What is on the floor before the solve. ``furnishing.py`` puts it all there."""
