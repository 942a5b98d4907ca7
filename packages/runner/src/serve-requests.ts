import { createInterface } from 'node:readline';

let printed = '';

/** What has been printed since the last call. Inside a worker, standard output belongs to the protocol. */
export function takePrinted(): string {
  const text = printed;
  printed = '';
  return text;
}

/** The inside of a `Worker`: answers each request with what `handle` returns or throws. */
export async function serveRequests<Request>(handle: (request: Request) => unknown): Promise<void> {
  const reply = process.stdout.write.bind(process.stdout);
  process.stdout.write = (chunk: string | Uint8Array) => {
    printed += Buffer.from(chunk).toString();
    return true;
  };
  for await (const line of createInterface({ input: process.stdin })) {
    try {
      reply(`${JSON.stringify({ ok: true, value: await handle(JSON.parse(line)) })}\n`);
    } catch (error) {
      reply(`${JSON.stringify({ ok: false, error: String(error) })}\n`);
    }
  }
}
