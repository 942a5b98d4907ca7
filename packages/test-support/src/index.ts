export * from './files.ts';
export * from './installed.ts';
export * from './processes.ts';
export * from './sources.ts';
export * from './tools.ts';
