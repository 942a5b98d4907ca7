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
