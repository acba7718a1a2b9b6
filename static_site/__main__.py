"""`python -m static_site [FOLDER]` builds the site."""

import sys
from pathlib import Path

from static_site.build import build

folder = Path(sys.argv[1] if sys.argv[1:] else "build/site")
build(folder)
print(f"Built {folder}. To try it: python -m http.server -b 127.0.0.1 -d {folder}")
