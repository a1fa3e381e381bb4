"""The presets as TOML, and their loader. Internal to Etchlink."""

from presets.loader import PRESET_NAMES, load_preset, preset_from_data, preset_to_data
from presets.model import Preset

__all__ = ["PRESET_NAMES", "Preset", "load_preset", "preset_from_data", "preset_to_data"]
