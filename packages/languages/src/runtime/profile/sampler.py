"""
Samples a program from a thread, for `reef profile`. Each sample is a line "SECONDS LINE PATH" in the output file.

Another thread can only look when the interpreter lets it, which since 3.10 is at a call or at the end of a loop's round.
The time of `x in a_list` would then count for some later line. So each statement is followed by a checkpoint: the
instruction RESUME, at which the interpreter looks round too, and which costs a nanosecond or two.
"""
import _thread
import ast
import faulthandler
import opcode
import os
import sys
import time

INTERVAL_SECONDS = 0.002
# A checkpoint's line number is that of its statement and this much more, or the compiler would drop it.
CHECKPOINT = 1000000
RESULT = '.result'

own_files = set()


class AddCheckpoints(ast.NodeTransformer):
    def visit(self, node):
        self.generic_visit(node)
        if not isinstance(node, ast.stmt):
            return node
        line = node.lineno + CHECKPOINT
        checkpoint = ast.Pass(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
        if isinstance(node, (ast.If, ast.While)):
            node.body.insert(0, checkpoint)
            node.orelse.insert(0, checkpoint)
        elif isinstance(node, ast.Return) and node.value and not isinstance(node.value, (ast.Name, ast.Constant)):
            keep = ast.copy_location(ast.Assign([ast.Name(RESULT, ast.Store())], node.value), node)
            node.value = ast.Name(RESULT, ast.Load())
            return [keep, checkpoint, node]
        elif isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant):
            return [node, checkpoint]
        elif isinstance(node, (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Delete, ast.Assert)):
            return [node, checkpoint]
        return node


def with_resume(code):
    """The compiler has made each checkpoint an instruction that does nothing, which has the same size."""
    instructions = bytearray(code.co_code)
    for start, _end, line in code.co_lines():
        if line and line > CHECKPOINT and instructions[start] == opcode.opmap['NOP']:
            instructions[start:start + 2] = opcode.opmap['RESUME'], 0
    constants = tuple(with_resume(value) if isinstance(value, type(code)) else value for value in code.co_consts)
    return code.replace(co_code=bytes(instructions), co_consts=constants)


def compile_own(source, path, mode, dont_inherit):
    """In place of `compile`, for the user's files."""
    own_files.add(path)
    if 'RESUME' not in opcode.opmap:
        return compile(source, path, mode, dont_inherit=dont_inherit)
    tree = ast.fix_missing_locations(AddCheckpoints().visit(ast.parse(source, path)))
    return with_resume(compile(tree, path, mode, dont_inherit=dont_inherit))


def own_place(frame):
    # A thread that waits for another does no work.
    if frame.f_globals.get('__name__') == 'threading':
        return None
    # In a function that has only just been entered, the time went on the caller's arguments.
    if frame.f_lineno == frame.f_code.co_firstlineno and frame.f_code.co_name[0] != '<':
        frame = frame.f_back
    while frame and frame.f_code.co_filename not in own_files:
        frame = frame.f_back
    return frame and frame.f_lineno and '%d %s' % (frame.f_lineno % CHECKPOINT, frame.f_code.co_filename)


def take_samples(output):
    own_thread, last = _thread.get_ident(), time.process_time()
    while True:
        time.sleep(INTERVAL_SECONDS)
        places = [own_place(frame) for thread, frame in sys._current_frames().items() if thread != own_thread]
        now = time.process_time()
        for place in filter(None, places):
            os.write(output, ('%f %s\n' % (now - last, place)).encode())
        last = now


def start(path, limit_ms):
    output = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    # This ends even a program that is stuck inside one instruction, and says where that is.
    faulthandler.dump_traceback_later(int(limit_ms) / 1000, exit=True, file=output)
    sys.setswitchinterval(0.00005)
    _thread.start_new_thread(take_samples, (output,))
