"""The same chains as scripts and as installed macros."""
