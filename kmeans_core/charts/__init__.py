"""Plotly charts and tables, with the look and the escaping that they share."""
