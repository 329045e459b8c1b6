import sys

from kmeans_core.cli import main

sys.exit(main())
