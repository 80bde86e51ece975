"""The review loop: sheets for people, their decisions, and what those say of the codes' quality."""
