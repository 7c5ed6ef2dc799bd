"""Running a trained network one token at a time. Start reading at `loop.py`."""

from s2s.backend import import_tensorflow

import_tensorflow()
