// Installs the workspace in the current folder, updating its lockfile, and prints the PATH that has its tools.
import { install } from '../kit/pnpm.mjs';

install(process.cwd(), false);
console.log(process.env.PATH);
