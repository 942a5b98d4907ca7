"""A server of warm runs (see runner/src/warm-server.ts). Each is forked from an interpreter that has run no user's code."""
import atexit
import gc
import os
import sys
import time

ERROR_BYTES = 4096
# The interpreter's exit code when it cannot flush its output.
FAILED_FLUSH = 120
# Importing these does nothing that a program could notice. random seeds itself anew in each fork.
HARMLESS = ('array bisect cmath collections copy dataclasses datetime decimal enum fractions functools heapq io '
            'itertools json math operator queue random re statistics string threading typing').split()


def new_file():
    if hasattr(os, 'memfd_create'):
        return os.memfd_create('stream')
    import tempfile
    with tempfile.TemporaryFile(dir='/tmp') as file:
        return os.dup(file.fileno())


def exit_code_of(run):
    try:
        run()
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 255
        print(request.code, file=sys.stderr)
        return 1
    except BaseException:
        sys.excepthook(*sys.exc_info())
        return 1
    return 0


def has_finalizers(own_streams):
    """Whether the run has left an open file, a generator or anything else that acts when the interpreter ends."""
    if not hasattr(gc, 'freeze'):
        return True
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, '__del__')}
    own = set(map(id, own_streams))
    return any(id(each) not in own for each in objects if type(each) in kinds)


def be_child(run, streams):
    """Ends as the interpreter would. Taking every module apart is slow, and is only done where that could show."""
    try:
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        sys.stdin = sys.__stdin__ = open(0, encoding='utf-8', errors='surrogateescape', newline='\n', closefd=False)
        sys.stdout = sys.__stdout__ = open(1, 'w', encoding='utf-8', errors='surrogateescape', closefd=False)
        sys.stdin.buffer.raw.name, sys.stdout.buffer.raw.name = '<stdin>', '<stdout>'
        own_streams = [layer for text in (sys.stdin, sys.stdout) for layer in (text, text.buffer, text.buffer.raw)]
        ended = exit_code_of(run)
        if 'threading' in sys.modules:
            sys.modules['threading']._shutdown()
        atexit._run_exitfuncs()
        if sys.stdout is own_streams[3] and not has_finalizers(own_streams):
            for stream in (sys.stdout, sys.stderr):
                if not getattr(stream, 'closed', False):
                    stream.flush()
            os._exit(ended)
    except BaseException:
        os._exit(FAILED_FLUSH)
    sys.exit(ended)


def serve(run, names):
    for name in HARMLESS:
        if name in names:
            __import__(name)
    requests, replies = open(os.dup(0), 'rb'), open(os.dup(1), 'wb')
    # A run that leaves a file in the folder gives it another time than this one.
    os.utime('.', (1, 1))
    getattr(gc, 'freeze', gc.collect)()
    for header in iter(requests.readline, b''):
        word_bytes, input_bytes = map(int, header.split())
        arguments = requests.read(word_bytes).decode().split('\0')[:-1]
        streams = [new_file(), new_file(), new_file()]
        os.pwrite(streams[0], requests.read(input_bytes), 0)
        began = time.monotonic()
        child = os.fork()
        if child == 0:
            requests.close()
            replies.close()
            be_child(lambda: run(arguments), streams)
        _, status, used = os.wait4(child, 0)
        micros = (time.monotonic() - began) * 1e6
        if os.stat('.').st_mtime != 1:
            return
        output = os.pread(streams[1], os.fstat(streams[1]).st_size, 0)
        errors = os.pread(streams[2], ERROR_BYTES, 0)
        code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        replies.write(b'%d %d %d %d %d\n' % (code, micros, used.ru_maxrss, len(output), len(errors)) + output + errors)
        replies.flush()
        for stream in streams:
            os.close(stream)
