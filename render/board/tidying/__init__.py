"""After the solve: tiles are followed into nets, and the nets that make no sense are left off."""
