"""Runs Reef's UTF-8 copy of a source as if it were the user's own file. It imports nothing that start-up has not."""
import os
import sys

mode, copy_path, own_path, *folders = os.environ.pop('REEF_PYTHON').split('\x1f')
machinery = sys.modules['_frozen_importlib_external']
installed = [os.path.join(path, '') for path in sys.path[1:] if path.startswith((sys.base_prefix, sys.prefix)) or 'packages' in os.path.basename(path)]


class FreshLoader(machinery.SourceFileLoader):
    """For the user's modules: never an old .pyc, and any encoding that the main source may have."""

    def get_code(self, name):
        data = self.get_data(self.path)
        if data[:2] in (b'\xff\xfe', b'\xfe\xff'):
            return compile(data.decode('utf-16'), self.path, 'exec', dont_inherit=True)
        try:
            return compile(data, self.path, 'exec', dont_inherit=True)
        except (SyntaxError, UnicodeDecodeError):
            if data.decode('utf-8', 'ignore').encode() == data:
                raise
        return compile(data.decode('cp949'), self.path, 'exec', dont_inherit=True)


def own_finder(path):
    if not os.path.isdir(path or '.') or os.path.join(path, '').startswith(tuple(installed)):
        raise ImportError
    extensions = (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES)
    return machinery.FileFinder(path, extensions, (FreshLoader, ['.py']))


def own_module(name):
    """Another file of this folder, which is not on the path."""
    scope = {'__name__': name}
    path = os.path.join(os.path.dirname(__file__), name + '.py')
    with open(path, 'rb') as file:
        exec(compile(file.read(), path, 'exec'), scope)
    return scope


def run(code, arguments):
    if edits:
        code, arguments = edits['with_edit'](copy_path, own_path, arguments), []
    module = type(sys)('__main__' if mode == 'script' else 'solution')
    module.__file__ = own_path
    module.__builtins__ = sys.modules['builtins']
    sys.modules[module.__name__] = module
    sys.argv = [own_path, *arguments]
    if mode == 'script':
        exec(code, module.__dict__)
    else:
        adapters[mode.split(':')[0]](code, module, *mode.split(':')[1:])


def run_with_deep_stack(code, arguments):
    """On Windows only a new thread's stack can be made large. What ends it is raised again here."""
    import threading
    raised = []

    def run_and_tell():
        try:
            run(code, arguments)
        except BaseException as error:
            raised.append(error)

    threading.stack_size(255 * 2 ** 20)
    thread = threading.Thread(target=run_and_tell)
    thread.start()
    thread.join()
    if raised:
        raise raised[0]


launcher = sys.modules['__main__']
edits = os.environ.pop('REEF_EDITS', None) and own_module('edits')
adapters = mode == 'script' or own_module('call')
sampling = os.environ.pop('REEF_SAMPLES', None)
if sampling:
    sampler = own_module(os.path.join('profile', 'sampler'))
    compile = sampler['compile_own']
# The user's folders go last, so that a neighbour named heapq.py cannot hide the standard module.
sys.path[:] = [path for path in sys.path if path != os.path.dirname(__file__)] + folders
sys.path_hooks.insert(0, own_finder)
sys.path_importer_cache.clear()
# This file's frames must not cost the program any depth.
sys.setrecursionlimit(sys.getrecursionlimit() + 3)
with open(copy_path, 'rb') as source:
    program = compile(source.read(), own_path, 'exec', dont_inherit=True)
if sampling:
    sampler['start'](*sampling.split('\x1f'))
if os.environ.pop('REEF_SERVE', None):
    own_module('serve')['serve'](lambda arguments: run(program, arguments), os.environ.pop('REEF_IMPORTS').split())
elif os.name == 'nt':
    sys.stdout.reconfigure(newline='\n')
    sys.setrecursionlimit(sys.getrecursionlimit() + 3)
    run_with_deep_stack(program, sys.argv[1:])
else:
    run(program, sys.argv[1:])
