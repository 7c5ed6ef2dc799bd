import subprocess
import sys


def test_a_large_tensor_reuses_the_memory_of_the_one_before():
    script = """
import resource, s2s.network, tensorflow as tf
large = tf.ones((4_000, 7_000))  # the logits of one training batch
def new_pages():
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    large + 1
    return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before
print(*(new_pages() for _ in range(3)))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], env={"TF_ENABLE_ONEDNN_OPTS": "0"}, timeout=60)
    first, _, third = map(int, printed.split())
    assert third < first / 4
