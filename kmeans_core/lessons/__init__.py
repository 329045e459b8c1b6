"""Seven lessons (`catalogue.py`), and the kinds of live experiment that they are made of."""
