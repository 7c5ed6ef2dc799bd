"""From sentence pairs to a trained, scored model."""

from s2s.backend import import_tensorflow

import_tensorflow()
