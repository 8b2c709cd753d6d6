"""`python -m spacy_zero`."""

import sys

from spacy_zero.cli import main

if __name__ == "__main__":
    sys.exit(main())
