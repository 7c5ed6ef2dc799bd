"""The encoder-decoder in Keras. Start reading at `seq2seq.py`."""

from s2s.backend import import_tensorflow

import_tensorflow()
