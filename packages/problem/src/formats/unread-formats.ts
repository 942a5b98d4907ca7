// Formats that Reef knows and does not read. As plain folders, their checkers would be judged as solvers.
import { FileError } from '@reef/core/errors';

export function isLibraryChecker(fileNames: string[]): boolean {
  return fileNames.includes('info.toml') && fileNames.includes('verifier.cpp');
}

export function libraryCheckerError(folder: string): FileError {
  return new FileError(folder, (name) => `${name} is a Library Checker problem, and Reef does not read that format.`);
}
