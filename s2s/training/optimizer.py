"""The optimizer, and how its learning rate moves over a run.

Muon steps each weight matrix along its orthogonalized gradient; embeddings and vectors get AdamW.
On two cores it reaches a far lower loss in the same time than AdamW alone.
"""

import keras
from keras import ops

from s2s.network.layers import Tensor
from s2s.training.recipe import Training

_WARM_UP_STEPS = 40
_DECAY_SHARE = 0.85


class Optimizer(keras.optimizers.Muon):
    def __init__(self, training: Training, compute_dtype: str) -> None:
        super().__init__(
            learning_rate=learning_rate(training, step=0, progress=0),
            momentum=0.9,
            weight_decay=training.weight_decay,
            adam_lr_ratio=training.embedding_rate_ratio,
            adam_weight_decay=training.weight_decay * training.embedding_rate_ratio,
            adam_beta_2=0.98,
            global_clipnorm=1.0,
        )
        self.exclude_from_weight_decay(var_names=["bias"])
        self._compute_dtype = compute_dtype

    def zeropower_via_newtonschulz5(self, x: Tensor, steps: int) -> Tensor:
        """Muon's costliest part, run in half precision when the network is."""
        result = super().zeropower_via_newtonschulz5(ops.cast(x, self._compute_dtype), steps)
        return ops.cast(result, x.dtype)


def learning_rate(training: Training, step: int, progress: float) -> float:
    """A short warm-up, a plateau, then a straight line down to zero as progress goes to 1."""
    share = min((step + 1) / _WARM_UP_STEPS, 1, max(0, 1 - progress) / _DECAY_SHARE)
    return training.learning_rate * share
