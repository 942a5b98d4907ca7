#!/usr/bin/env python3
"""Lets program.py follow Kattis's protocol. It either follows testlib's, or defines the function check."""
import importlib.util
import os
import shutil
import subprocess
import sys

ROLE = '{{role}}'
ACCEPTED, REJECTED, BROKEN = 42, 43, 1


def tell(message):
    with open(os.path.join(sys.argv[3], 'judgemessage.txt'), 'w', encoding='utf-8') as file:
        file.write(message)


def text_of(path):
    with open(path, encoding='utf-8', errors='replace', newline='') as file:
        return file.read()


def call_check():
    import program

    result = program.check(*map(text_of, (sys.argv[1], sys.argv[2], 0)))
    if not isinstance(result, (bool, str)):
        raise TypeError('check must return True, False or a reason')
    if isinstance(result, str):
        tell(result)
    return ACCEPTED if result is True else REJECTED


def run_program():
    command = [sys.executable, importlib.util.find_spec('program').origin]
    if ROLE == 'validator':
        return ACCEPTED if subprocess.run(command + sys.argv[1:]).returncode == 0 else REJECTED
    given, answer, feedback, *flags = sys.argv[1:]
    output = os.path.join(feedback, 'output.txt')
    with open(output, 'wb') as file:
        if ROLE == 'checker':
            shutil.copyfileobj(sys.stdin.buffer, file)
    run = subprocess.run(command + [given, output, answer] + flags, stderr=subprocess.PIPE)
    os.remove(output)
    said = run.stderr.decode('utf-8', 'replace')
    tell(said)
    if 'Traceback (most recent call last)' in said:
        return BROKEN
    if '\npartially correct (' in '\n' + said or run.returncode in (1, 2, 4, 7, 8):
        return REJECTED
    return ACCEPTED if run.returncode == 0 else BROKEN


if __name__ == '__main__':
    sys.exit(call_check() if ROLE == 'function' else run_program())
