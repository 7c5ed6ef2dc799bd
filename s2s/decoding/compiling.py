"""A function of tensors, made into a fast function of NumPy arrays."""

from collections.abc import Callable

import numpy as np
import tensorflow as tf

from s2s.network.layers import Tensor


def compile_once(
    function: Callable[..., list[Tensor]], *signature: tf.TensorSpec, in_line: bool = False
) -> Callable[..., list[np.ndarray]]:
    """`in_line` runs the operations one by one, with no scheduling between them. It suits a graph with no loop."""
    graph = tf.function(function, autograph=False).get_concrete_function(*signature)
    weights, executor = graph.captured_inputs, "SINGLE_THREADED_EXECUTOR" if in_line else ""

    def run(*arrays: np.ndarray) -> list[np.ndarray]:
        # Calling `graph` itself would check the signature again, at a tenth of a step's cost.
        with tf.experimental.function_executor_type(executor):
            results = graph.inference_fn.call_flat(*map(tf.constant, arrays), *weights)
        return [np.asarray(result) for result in results]

    return run
