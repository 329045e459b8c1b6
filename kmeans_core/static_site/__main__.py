"""`python -m kmeans_core.static_site FOLDER`, which `make site` calls."""

import sys
from pathlib import Path

from kmeans_core.static_site.build import build

(folder,) = sys.argv[1:]
build(Path(folder))
print(f"Copy {folder}/ to any web space. To try it here:")
print(f"  python3 -m http.server --bind 127.0.0.1 --directory {folder}")
