"""The two ways in which a request fails. A message names the cause, the place and the way out."""


class EtchlinkError(Exception):
    """Any failure that Etchlink explains."""


class InputError(EtchlinkError, ValueError):
    """Bad input. The command line exits with 2."""


class UnmetError(EtchlinkError, RuntimeError):
    """A sound request that could not be met. The command line exits with 1."""
