"""Dunkelflaute's JSON."""
