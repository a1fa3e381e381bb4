"""Puzzles: their rules, proofs, deductions, generators and text forms. Nothing here draws."""
