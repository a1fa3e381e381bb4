"""The presets as TOML, and their loader. Internal to Etchlink."""

from presets.loader import PRESET_NAMES, load_preset
from presets.model import Preset, PresetError

__all__ = ["PRESET_NAMES", "Preset", "PresetError", "load_preset"]
