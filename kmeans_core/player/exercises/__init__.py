"""Questions that are worked by hand: typed in or drawn fresh, solved exactly, and practised."""
