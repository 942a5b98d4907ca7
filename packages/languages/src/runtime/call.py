"""Calls a function that a source only defines. launch.py picks one of these by name."""
import os
import sys

# What LeetCode imports for every source. A later module's names win, and the built-ins win over all.
LEETCODE_MODULES = ('typing string re datetime io sys json copy random statistics operator math '
                    'collections heapq bisect itertools functools').split()
LEETCODE_PACKAGES = ('sortedcontainers', 'numpy')
LEETCODE_RECURSION_LIMIT = 550000
PROGRAMMERS_FUNCTION = 'solution'

# A warm server imports them once, and not in each run.
for _library in LEETCODE_MODULES if 'REEF_SERVE' in os.environ else ():
    __import__(_library)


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
    """For what is not the solver's fault. See function-call.ts."""
    print('reef: ' + reason, file=sys.stderr)
    sys.exit(86)


class ListNode:
    def __init__(self, val=0, next=None):
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val = val
        self.left = left
        self.right = right


class WrongResult(Exception):
    """A result that no answer can equal. The message says what it is."""


class ModuleAndMember:
    """Sources write both bisect(...) and bisect.insort(...), and the same goes for copy, random and datetime."""

    def __init__(self, module, member):
        self.__dict__.update(vars(module), reef_member=member)

    def __call__(self, *values, **named):
        return self.reef_member(*values, **named)

    def __getattr__(self, name):
        return getattr(self.reef_member, name)


def function(code, module, name):
    """Calls it on the JSON arguments in standard input. Only its result goes to standard output."""
    import json
    arguments = [json.loads(line) for line in sys.stdin.buffer.read().decode().split('\n') if line.strip()]
    result = open(os.dup(1), 'w', encoding='utf-8')
    os.dup2(2, 1)
    module.ListNode, module.TreeNode = ListNode, TreeNode
    if 'Solution' in code.co_names:
        load_as_leetcode(code, module)
    else:
        exec(code, module.__dict__)
    owner = module.Solution() if hasattr(getattr(module, 'Solution', None), name) else module
    if not hasattr(owner, name):
        sys.exit('It defines no function named %s.' % name)
    called = getattr(owner, name)
    signature = Signature(called, name, module)
    arguments = signature.read(arguments)
    try:
        value = signature.judged(called(*arguments), arguments)
        if value is not NotImplemented:
            result.write(json.dumps(plain(value), ensure_ascii=False, separators=(',', ':')) + '\n')
    except WrongResult as wrong:
        result.write('%s\n' % wrong)
    result.flush()


def load_as_leetcode(code, module):
    scope = module.__dict__
    for library in LEETCODE_MODULES:
        exec('from %s import *' % library, scope)
    for hidden in vars(sys.modules['builtins']):
        if not hidden.startswith('_'):
            scope.pop(hidden, None)
    for library in LEETCODE_MODULES:
        member = getattr(sys.modules[library], library, None)
        scope[library] = ModuleAndMember(sys.modules[library], member) if member else sys.modules[library]
    sys.setrecursionlimit(LEETCODE_RECURSION_LIMIT)
    try:
        exec(code, scope)
        for container in {'SortedList', 'SortedDict', 'SortedSet'} & names_in(code) - set(scope):
            scope[container] = getattr(__import__('sortedcontainers'), container)
    except ImportError as error:
        if error.name not in LEETCODE_PACKAGES:
            raise
        refuse('it needs the package %s, which LeetCode has and this Python does not' % error.name)


def names_in(code):
    return set(code.co_names).union(*(names_in(inner) for inner in code.co_consts if isinstance(inner, type(code))))


def fields_in(code):
    """The attributes that it uses. The built-in next is none."""
    import dis
    own = {step.argval for step in dis.get_instructions(code) if step.opname in ('LOAD_ATTR', 'STORE_ATTR')}
    return own.union(*(fields_in(inner) for inner in code.co_consts if isinstance(inner, type(code))))


class Signature:
    """What a function declares, in annotations or in the docstring of LeetCode's older template."""

    def __init__(self, called, name, module):
        import re
        self.module = module
        self.is_programmers = name == PROGRAMMERS_FUNCTION
        bound = 1 if hasattr(called, '__self__') else 0
        while hasattr(called, '__wrapped__'):
            called = called.__wrapped__
        self.code = getattr(called, '__code__', None)
        self.names = self.code.co_varnames[bound:self.code.co_argcount] if self.code else ()
        self.optional = len(getattr(called, '__defaults__', None) or ())
        declared = {key or 'return': text for key, text in re.findall(r':(?:type (\w+)|rtype): *(\S+)', called.__doc__ or '')}
        for key, annotation in getattr(called, '__annotations__', {}).items():
            declared[key] = annotation.__name__ if type(annotation) is type else str(annotation)
        # Each type is the list of its words, such as ['List', 'ListNode'].
        self.types = {key: [word for word in re.findall(r'\w+\b(?!\.)', text) if word not in ('Optional', 'Union', 'ForwardRef')]
                      for key, text in declared.items()}
        self.has_nodes = False

    def read(self, values):
        takes_any = self.code is None or self.code.co_flags & 4
        if not (self.is_programmers or takes_any or 0 <= len(self.names) - len(values) <= self.optional):
            refuse('the arguments do not fit the signature: expected %d, found %d' % (len(self.names), len(values)))
        return [self.argument(name, value) for name, value in zip(self.names, values)] + values[len(self.names):]

    def argument(self, name, value):
        words = self.types.get(name) or self.usual_type(name, value)
        for depth, word in enumerate(words):
            if word in ('ListNode', 'TreeNode'):
                self.has_nodes = True
                return read_nodes(value, getattr(self.module, word), word, sum(outer not in ('None', 'NoneType') for outer in words[:depth]))
            named = getattr(self.module, word, None)
            is_own_class = type(named) is type and named.__module__ == self.module.__name__ and not issubclass(named, (list, dict))
            if not self.is_programmers and (is_own_class or word.endswith('Node') or word.lower() in ('set', 'frozenset', 'deque')):
                refuse(word + ' is not a supported type')
        return value

    def usual_type(self, name, value):
        """For a parameter with no type, LeetCode's usual names tell, if the source follows such links."""
        import re
        if self.is_programmers or not isinstance(value, list):
            return []
        methods = [*vars(self.module).values(), *vars(getattr(self.module, 'Solution', object)).values()]
        own = [one.__code__ for one in methods if type(one) is type(plain) and one.__module__ == self.module.__name__]
        used = set().union(*map(fields_in, own))
        if re.fullmatch(r'head\w?|l(ist)?[12]|lists', name) and used & {'next', 'val'}:
            return ['List', 'ListNode'] if name == 'lists' else ['ListNode']
        return ['TreeNode'] if re.fullmatch(r'root\d?|subRoot|p|q', name) and used & {'left', 'right', 'val'} else []

    def judged(self, value, arguments):
        """The value to compare with the answer, or NotImplemented for a function that forgot to return one."""
        declared = self.types.get('return')
        is_void = declared in (['None'], ['void']) and (value is None or not self.is_programmers)
        is_silent = value is None and self.code is not None and not returns_a_value(self.code)
        can_change = bool(arguments) and (isinstance(arguments[0], list) or self.has_nodes and not isinstance(arguments[0], (int, float, str)))
        if is_void and not can_change:
            refuse('None is not a supported type of result, unless the first argument is an array or a node')
        if is_void or is_silent and can_change and not declared and not self.is_programmers:
            return [] if arguments[0] is None else arguments[0]
        if is_silent and not says_return_none(self.code):
            return NotImplemented
        gives_nodes = bool({'ListNode', 'TreeNode'} & set(declared)) if declared else self.has_nodes
        is_array = bool(declared) and declared[0].lower() == 'list'
        if not gives_nodes:
            if is_array and hasattr(value, 'val'):
                raise WrongResult('a node in place of an array')
            return value
        if declared and set(declared) <= {'ListNode', 'TreeNode', 'None', 'NoneType'} and isinstance(value, (list, tuple)):
            raise WrongResult('an array in place of a node')
        if is_array and isinstance(value, list):
            return [[] if item is None else item for item in value]
        return [] if value is None and not is_array else value


def returns_a_value(code):
    """Whether some return statement gives anything but the constant None."""
    import dis
    steps = list(dis.get_instructions(code))
    for before, step in zip(steps[:1] + steps, steps):
        gives_none = before.opname == 'LOAD_CONST' and before.argval is None and not step.is_jump_target
        if step.opname == 'RETURN_VALUE' and not gives_none or step.opname == 'RETURN_CONST' and step.argval is not None:
            return True
    return False


def says_return_none(code):
    """The compiled code is the same as that of a function with no return statement."""
    import dis
    import linecache
    return any('return None' in linecache.getline(code.co_filename, line) for _, line in dis.findlinestarts(code) if line)


def read_nodes(value, kind, name, depth):
    """A list from its values, or a tree from its values level by level. `depth` counts the arrays around it."""
    if not isinstance(value, list) or depth == 0 and any(isinstance(item, list) for item in value):
        refuse('the arguments do not fit the signature: expected an array for a %s, found %.20s' % (name, value))
    if depth > 0:
        return [read_nodes(item, kind, name, depth - 1) for item in value]
    links = ('next',) if name == 'ListNode' else ('left', 'right')
    nodes = [None if item is None else new_node(kind, item, links) for item in value]
    children = iter(nodes[1:])
    for node in nodes:
        for link in links if node is not None else ():
            setattr(node, link, next(children, None))
    return nodes[0] if nodes else None


def new_node(kind, value, links):
    """The source's own class may have any constructor."""
    for values in ((value,), (), (value,) + (None,) * len(links)):
        try:
            node = kind(*values)
        except TypeError:
            continue
        if values and not hasattr(node, 'val'):
            break
        node.val = value
        return node
    refuse('this %s is not a supported type, since it is not made from a val' % kind.__name__)


def plain(value):
    """The value as json can write it."""
    if value is None or isinstance(value, (int, float, str)):
        return value
    name = type(value).__name__
    if isinstance(value, (list, tuple, range)) or name in ('deque', 'generator'):
        return [item if type(item) is int else plain(item) for item in value]
    if hasattr(value, 'tolist'):
        return plain(value.tolist())
    if name == 'ListNode' and hasattr(value, 'val'):
        return list_values(value)
    if name == 'TreeNode' and hasattr(value, 'val'):
        return tree_values(value)
    refuse('the function returned a %s, which is not a supported type' % name)


def list_values(node):
    values = {}
    while node is not None:
        if id(node) in values:
            raise WrongResult('nodes that form a cycle')
        values[id(node)] = plain(node.val)
        node = node.next
    return list(values.values())


def tree_values(root):
    # A subtree may be shared, so only a node below itself makes a cycle.
    path, pending = set(), [(root, True)]
    while pending:
        node, is_entered = pending.pop()
        if not is_entered:
            path.remove(id(node))
        elif id(node) in path:
            raise WrongResult('nodes that form a cycle')
        elif node is not None:
            path.add(id(node))
            pending += [(node, False), (node.left, True), (node.right, True)]
    nodes = [root]
    for node in nodes:
        if node is not None:
            nodes += [node.left, node.right]
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else plain(node.val) for node in nodes]
