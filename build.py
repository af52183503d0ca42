#!/usr/bin/env python3
"""Build, serve or test the site: `python3 build.py --help`."""

import sys

if __name__ == "__main__":
    if sys.hexversion < 0x030B0000:
        sys.exit("Perceptron Lab needs Python 3.11 or later.")

    from perceptron.site.cli import main

    sys.exit(main())
