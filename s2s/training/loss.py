"""What training minimizes: cross-entropy and, if the recipe asks, disagreement between two dropouts."""

from typing import Any

import tensorflow as tf

from s2s.network.layers import Tensor
from s2s.network.seq2seq import Batch


def cross_entropy(logits: Tensor, labels: Tensor, consistency: float = 0) -> Tensor:
    """The summed -log p of the labels. Its gradient is the softmax less 1 at each label.

    With `consistency` the batch comes `twice`, and each token's softmax is also drawn towards its
    twin's (after R-Drop, Liang et al., 2021). That adds to the gradient, and not to the value.
    """

    # Written out because TensorFlow's own takes several times as long on a CPU.
    def with_gradient(logits: Tensor) -> tuple[Tensor, Any]:
        probabilities = tf.nn.softmax(logits)
        places = tf.stack([tf.range(tf.size(labels)), labels], axis=1)
        chosen = tf.cast(tf.gather_nd(probabilities, places), "float32")

        def gradient(upstream: Tensor) -> Tensor:
            scale = tf.cast(upstream, logits.dtype)
            slope = probabilities
            if consistency:
                twins = tf.concat(tf.split(probabilities, 2)[::-1], axis=0)
                slope += consistency * (probabilities - twins)  # the difference first, or bfloat16 would lose it
            return tf.tensor_scatter_nd_sub(slope * scale, places, tf.fill(tf.shape(labels), scale))

        return -tf.reduce_sum(tf.math.log(tf.maximum(chosen, 1e-30))), gradient

    return tf.custom_gradient(with_gradient)(logits)


def twice(batch: Batch, labels: Tensor) -> tuple[Batch, Tensor]:
    """The batch followed by a copy of itself, which dropout will treat differently."""
    doubled = Batch(*(tf.concat([part, part], axis=0) for part in batch))
    real_steps = tf.concat([batch.real_steps, batch.real_steps + tf.size(batch.decoder_input)], axis=0)
    return doubled._replace(real_steps=real_steps), tf.concat([labels, labels], axis=0)
