import type { ShowPath } from '@reef/core/errors';
import { formatBytes } from '@reef/core/units';
import { visible, visibleLine } from '@reef/core/visible';
import type { DoctorDocument, Installation } from '@reef/results/doctor-document';
import type { Paint } from './paint.ts';
import { indent, table } from './table.ts';

export function doctorText(
  { runner, sandbox, languages, caches }: DoctorDocument,
  installation: Installation,
  paint: Paint,
  show: ShowPath,
): string {
  const { reefVersion, system, workspace, configFile, collections, fallbackWarning, largestStackMb } = installation;
  const lines = [
    `Reef ${reefVersion} on ${system}`,
    `Workspace: ${workspace ?? 'none'}`,
    ...caches.map(
      ({ folder, bytes, limitMb }, at) =>
        `${at === 0 ? 'Build' : 'Shared'} cache: ${show(folder)}, ${formatBytes(bytes)} of ${limitMb} MB`,
    ),
    ...collections.map(({ folder, found }) => `Collection: ${folder}${found ? '' : ' (missing)'}`),
    `Settings: ${configFile}`,
    `Runs: ${runner}. ${fallbackWarning ?? 'CPU time, wall time and peak memory are measured, and every limit is enforced.'}`,
    `Sandbox: ${sandbox.detail}`,
    `Stack: as large as the memory limit, up to this system's ${largestStackMb} MB.`,
    'Languages:',
  ];
  const rows = languages.map(({ name, extensions, found, detail }) => [
    visibleLine(name),
    visibleLine(extensions.join(' ')),
    found ? paint('green', 'found') : paint('yellow', 'missing'),
    visibleLine(detail),
  ]);
  return `${visible(lines.join('\n'))}\n${indent(table(rows, 'llll').join('\n'))}\n`;
}
