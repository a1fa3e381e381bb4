"""From solved tiles to files that a plotter takes. Internal to Etchlink."""
