import { doctorText } from '@reef/report/doctor-text';
import type { Command } from 'commander';
import { examples } from './flags.ts';
import { paint, printJson, show } from './output.ts';
import { perform } from './perform.ts';

export function define(command: Command): void {
  command.option('--json', 'print the findings as JSON').addHelpText('after', examples('reef doctor')).action(doctor);
}

async function doctor({ json }: { json?: boolean }): Promise<void> {
  const { document, installation } = await perform((engine, signal) => engine.doctor({ signal }));
  if (json) printJson(document);
  else process.stdout.write(doctorText(document, installation, paint, show));
}
