// Holds a problem's input.ts in a process of its own, where it can neither end Reef, nor hang it, nor print for it.
import type { Description } from '@reef/input/description';
import { loadModule } from '@reef/runner/load-module';
import { serveRequests, takePrinted } from '@reef/runner/serve-requests';
import { DescriptionTasks, type TaskName } from './description-tasks.ts';

export type DescriptionRequest = { load: string; asArguments: boolean } | { task: TaskName; args: unknown[] };

/** The value of a `load` is whether the file's default export is a description. */
export interface DescriptionReply {
  value?: unknown;
  error?: { message: string; isInvalidInput: boolean };
  printed: string;
}

let tasks: DescriptionTasks;

process.stderr.write = (text: string | Uint8Array) => process.stdout.write(text);
serveRequests(async (request: DescriptionRequest): Promise<DescriptionReply> => {
  try {
    const value =
      'load' in request
        ? await load(request.load, request.asArguments)
        : Reflect.apply(tasks[request.task], tasks, request.args);
    return { value, printed: takePrinted() };
  } catch (error) {
    const { name, message = String(error) } = Object(error);
    return { error: { message, isInvalidInput: name === 'InputError' }, printed: takePrinted() };
  }
});

async function load(modulePath: string, asArguments: boolean): Promise<boolean> {
  const description = (await loadModule(modulePath)).default as Description<unknown>;
  if (typeof description?.smallerThan !== 'function') return false;
  tasks = new DescriptionTasks(asArguments ? description.arguments() : description);
  return true;
}
