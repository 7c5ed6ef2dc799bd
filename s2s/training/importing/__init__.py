"""`s2s import`: a student's own Keras encoder-decoder as a model folder. The page never uses this."""
