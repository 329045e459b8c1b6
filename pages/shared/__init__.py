"""What the pages share: session state, controls and the parts of each page."""
