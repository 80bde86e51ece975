"""The commands. Each reads its inputs, calls a method or a chain, and writes."""
