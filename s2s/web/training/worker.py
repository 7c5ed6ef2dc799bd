"""The training process's entry point. It lowers its priority before it imports anything heavy."""

import gc
import os
import signal
from multiprocessing.connection import Connection

from s2s.backend import import_tensorflow, limit_threads


def work(pipe: Connection) -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends it
    limit_threads()
    import_tensorflow()

    import tensorflow as tf

    from s2s.errors import InputError
    from s2s.web.training.run import rehearse, train_live

    # Optimizing a graph takes a second, and the page's small networks run no faster for it.
    tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": True})

    def report(live: object) -> bool:
        pipe.send(live)
        return bool(pipe.recv())

    try:
        if not pipe.poll():
            rehearse()
        while True:
            pairs, recipe = pipe.recv()
            try:
                pipe.send(train_live(pairs, recipe, report))
            except InputError as error:
                pipe.send(str(error))
            gc.collect()  # or freeing this run's graphs would stall a later one for seconds
    except EOFError, ConnectionError:
        return  # the server has gone
