"""Plotters: how they move, how far they reach, and the files in which users describe their own."""

from render.machines.files import find_machine, machine_text, machine_to_data
from render.machines.model import AXIDRAW, MACHINES, Gcode, Machine
from render.machines.reach import reach_warning

__all__ = [
    "AXIDRAW",
    "MACHINES",
    "Gcode",
    "Machine",
    "find_machine",
    "machine_text",
    "machine_to_data",
    "reach_warning",
]
