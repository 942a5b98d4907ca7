"""What a "reef frame" comment calls in a replay. A frame is written whole, or not at all."""
import os

parts = []
text = parts.append


def value(shown):
    text(' '.join(str(shown).splitlines()))


def cell(shown):
    if isinstance(shown, bool):
        return str(int(shown))
    if isinstance(shown, (set, frozenset)):
        return '+'.join(sorted(map(cell, shown))) or '.'
    if hasattr(shown, '__len__') and not isinstance(shown, (str, dict)):
        return '+'.join(map(cell, shown)) or '.'
    return '_'.join(str(shown).split()) or '_'


def items(line, first, end):
    if isinstance(line, dict) or not hasattr(line, '__len__'):
        raise TypeError('the board of a "reef frame" must be a list of rows, but Reef found ' + type(line).__name__)
    return list(line.rstrip('\r\n') if isinstance(line, str) else line)[first:end]


def board(rows, top=0, bottom=None, left=0, right=None):
    for row in items(rows, top, bottom):
        text(' '.join(map(cell, items(row, left, right))) + '\n')


def end():
    with os.fdopen(2, 'wb', closefd=False) as stderr:
        stderr.write((''.join(parts) + '#end\n').encode('utf-8', 'replace'))
    parts.clear()
