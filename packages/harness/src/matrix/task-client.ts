// "reef matrix --task" under a Reef that serves tasks. It loads nothing else, since it starts once for each problem.
import { connect } from 'node:net';

let reply = '';
const socket = connect(process.env.REEF_TASKS as string).setEncoding('utf8');
socket.write(`${process.cwd()}\0`);
for await (const chunk of socket) reply += chunk;
const { text, code }: import('./task-server.ts').TaskReply = JSON.parse(reply);
process.stdout.write(text);
process.exitCode = code;
