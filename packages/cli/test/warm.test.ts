import { readdirSync } from 'node:fs';
import { folder, generatorInC, inC, isRunning, PATIENT, read, testWith } from '@reef/test-support';
import { expect } from 'vitest';
import { reef } from './command.ts';

const onLinux = (...tools) => testWith(...tools, ...(process.platform === 'linux' ? [] : ['Linux']));

onLinux('cc')('no server outlives a killed Reef', async () => {
  const marks = folder();
  const marking = `#include <unistd.h>\n${inC('sum', `char path[999]; sprintf(path, "${marks}/%d", getppid()); fopen(path, "w")`)}`;
  const root = folder({ 'brute.c': inC('sum'), 'a.c': marking, 'gen.c': generatorInC('printf("1 %d\\n", seed)') });
  const child = reef(root, ['stress', 'a.c', '--seconds', '40']);
  const servers = () =>
    readdirSync(marks).filter((pid) => isRunning(Number(pid)) && read(`/proc/${pid}/comm`) === 'main\n');
  await expect.poll(servers, PATIENT).toHaveLength(1);
  child.kill('SIGKILL');
  await expect.poll(servers, PATIENT).toEqual([]);
});
