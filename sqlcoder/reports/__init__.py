"""What is shown, as text and as HTML."""
