"""Bounds on input. Each lies well above real use, and nothing past one is ever cut silently."""

TEXT_CHARACTERS = 5_000
TEXT_SENTENCES = 100
SENTENCE_TOKENS = 200
BEAM_WIDTH = 64
LAYERS = 4
UNITS = 2_048
VOCABULARY = 100_000
CANDIDATES = 20  # translations scored side by side on the page
PAIR_FILE_BYTES = 1_000_000_000  # unpacked
MODEL_BYTES = 2_000_000_000

# A shared server has two cores and a whole class to serve.
DRAWN_BEAM_WIDTH = 10
PAGE_WORDS = 20  # in the Words tab; also the sentences added to the map
REQUEST_BYTES = 2_000_000
REQUESTS_AT_ONCE = 32  # running or waiting; one more is told "busy"
PAGE_UNITS = 256
PAGE_VOCABULARY = 3_000
PAGE_PARAMETERS = 3_000_000
PAGE_PAIRS = 50_000
PAGE_PAIR_BYTES = 10_000_000  # packed or unpacked
PAGE_MODEL_BYTES = 20_000_000
PAGE_MODEL_VOCABULARY = 20_000
PAGE_TRAINING_SECONDS = 180
WAITING_JOBS = 30
VISITOR_MODELS = 5
VISITOR_MINUTES = 120  # how long pairs and models are kept
VISITORS_BYTES = 400_000_000  # all visitors' pairs and models together
