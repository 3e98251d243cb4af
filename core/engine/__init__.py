"""Runs a rule: step by step, exactly or compiled, into a record that can be read at any step."""
