"""Runs a source with one line changed, for `reef explain`. The arguments are the line, a limit in ms and the new text."""
import os
import signal
import sys

TRACED_STEPS = 20000


def with_edit(path, own_path, arguments):
    """Line 0 changes nothing, and line -1 also tells standard error of each line that is reached."""
    line, limit_ms = int(arguments[0]), int(arguments[1])
    with open(path, 'rb') as file:
        lines = file.read().splitlines()
    if line > 0:
        lines[line - 1] = arguments[2].encode()
    code = compile(b'\n'.join(lines) + b'\n', own_path, 'exec', dont_inherit=True)
    if hasattr(signal, 'setitimer'):
        # The timer of CPU time, whose signal ends the program.
        signal.setitimer(signal.ITIMER_PROF, limit_ms / 1000)
    if line < 0:
        trace(own_path)
    return code


def trace(own_path):
    import threading
    seen, steps = set(), [0]

    def on_event(frame, event, _value):
        if frame.f_code.co_filename != own_path:
            return None
        steps[0] += event == 'line'
        if event == 'line' and (steps[0] <= TRACED_STEPS or frame.f_lineno not in seen):
            seen.add(frame.f_lineno)
            sys.stdout.flush()
            os.write(2, b'\n#reef %d %d %d\n' % (steps[0], frame.f_lineno, os.lseek(1, 0, 1)))
        return on_event

    sys.settrace(on_event)
    threading.settrace(on_event)
