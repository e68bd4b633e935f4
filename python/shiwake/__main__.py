"""`python -m shiwake` is the `shiwake` command."""

import sys

from ._native import main

sys.exit(main())
