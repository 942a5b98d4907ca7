// Makes one large input in a thread of its own, so that Reef goes on judging meanwhile, and gets the memory back.
import { parentPort, workerData } from 'node:worker_threads';
import type { GenerateOptions } from '@reef/input/description';
import type { Format } from '@reef/input/inference/format';
import { FormatGenerator } from '@reef/input/inference/format-generator';

export interface FormatJob {
  format: Format;
  options: GenerateOptions;
}

const { format, options } = workerData as FormatJob;
parentPort?.postMessage(new FormatGenerator(format, []).make(options));
