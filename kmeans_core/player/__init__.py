"""The animation. Python makes a finished film (`film.py`); the scripts in `web/` display it."""
