"""Build the web edition in build/site."""

import argparse
import shutil

from lsq_helpers.language import LANGUAGES

from .. import chapters
from .build import build


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.site", description=__doc__)
    parser.add_argument("chapters", nargs="*", help="such as 03 07; the others are left empty")
    parser.add_argument("--english", action="store_true", help="leave out the Chinese edition")
    parser.add_argument("--pieces", type=int, help="draw only so many pieces of each figure")
    options = parser.parse_args()
    scripts, site = chapters.scripts(prefixes=options.chapters), chapters.ROOT / "build" / "site"
    shutil.rmtree(site, ignore_errors=True)
    warnings = build(site, scripts, ["en"] if options.english else LANGUAGES, options.pieces)
    print(f"Open {site / 'index.html'}")
    if warnings:
        raise SystemExit(warnings)


if __name__ == "__main__":
    main()
