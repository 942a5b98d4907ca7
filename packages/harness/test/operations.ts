// The operations that the library does not export, called with the command's defaults. Each gathers what it is told.
import { engineIn } from './engine.ts';

/** Gives an import's document, with the `warnings` that came as events. */
export async function importInto(root, ...paths) {
  const warnings = [];
  const document = await engineIn(root).importProblems({
    paths,
    language: 'typescript',
    onEvent: (event) => event.type === 'warning' && warnings.push(event.message),
    onStart() {},
    onImported() {},
    onError() {},
  });
  return { ...document, warnings };
}

/** Gives the generated inputs that were not saved. */
export async function generateIn(root, options = {}) {
  const inputs = [];
  await engineIn(root).generate({
    seed: 1,
    count: 1,
    onInput: async (input) => inputs.push(String(input)) > 0,
    ...options,
  });
  return inputs;
}

export const validateIn = (root, ...problems) => engineIn(root).validate({ problems });
