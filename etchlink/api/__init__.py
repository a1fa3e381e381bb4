"""The functions behind ``etchlink``'s public names and its commands. Importing this package loads nothing heavy."""
