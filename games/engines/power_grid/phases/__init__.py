"""One module per phase. Each has `begin`, `end`, and a function for each of its moves."""
