"""The version. It must change whenever one input gives other bytes, since `redraw` goes by it."""

RELEASE = "0.3.0"
