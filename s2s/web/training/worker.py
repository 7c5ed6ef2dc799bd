"""The training process's entry point. It lowers its priority before it imports anything heavy."""

import os
import signal
from multiprocessing.connection import Connection

from s2s.backend import keep_to_one_thread


def work(pipe: Connection) -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends it
    keep_to_one_thread()

    from s2s.errors import InputError
    from s2s.web.training.run import rehearse, train_live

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
    except EOFError, ConnectionError:
        return  # the server has gone
