"""Calls a function that a source only defines. launch.py picks one of these by name."""
import sys


def checker(code, module):
    """Speaks the Kattis protocol, whose exit codes no accident produces."""
    exec(code, module.__dict__)
    texts = []
    for path in (sys.argv[1], sys.argv[2], 0):
        with open(path, encoding='utf-8', errors='replace', newline='') as file:
            texts.append(file.read())
    result = module.check(*texts)
    if not isinstance(result, (bool, str)):
        raise TypeError('check must return True, False or a reason, but it returned ' + type(result).__name__)
    if isinstance(result, str):
        with open(sys.argv[3] + 'judgemessage.txt', 'w', encoding='utf-8') as file:
            file.write(result)
    sys.exit(42 if result is True else 43)


def refuse(reason):
    """For what is not the solver's fault. See language/function-call.ts."""
    print('reef: ' + reason, file=sys.stderr)
    sys.exit(86)


def plain(value):
    """What json cannot write by itself."""
    if hasattr(value, 'tolist'):
        return value.tolist()
    if type(value).__name__ in ('deque', 'range'):
        return list(value)
    refuse('the function returned a %s, which is not a supported type' % type(value).__name__)


def function(code, module, name):
    """Calls it on the JSON arguments in standard input. Only its result goes to standard output."""
    import json
    import os
    arguments = [json.loads(line) for line in sys.stdin.buffer.read().decode().split('\n') if line.strip()]
    result = open(os.dup(1), 'w', encoding='utf-8')
    os.dup2(2, 1)
    if 'Solution' in code.co_names:
        # LeetCode's sources use these without importing them.
        for library in ('typing', 'collections', 'heapq', 'bisect', 'functools', 'itertools'):
            exec('import {0}; from {0} import *'.format(library), module.__dict__)
        exec('import math; from math import inf, gcd, sqrt, ceil, floor, comb', module.__dict__)
    exec(code, module.__dict__)
    owner = module.Solution() if hasattr(getattr(module, 'Solution', None), name) else module
    if not hasattr(owner, name):
        sys.exit('It defines no function named %s.' % name)
    value = getattr(owner, name)(*arguments)
    result.write(json.dumps(value, default=plain, ensure_ascii=False, separators=(',', ':')) + '\n')
    result.flush()
