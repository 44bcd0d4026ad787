"""`python -m locopt`."""

import sys

from locopt.cli import main

if __name__ == "__main__":
    sys.exit(main())
