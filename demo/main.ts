import { parseArgs } from 'node:util';
import open from 'open';
import { startDemo } from './demo.ts';

const { values } = parseArgs({ options: { port: { type: 'string' }, 'no-open': { type: 'boolean' } } });

console.log('Preparing the demo in a scratch home…');
// Any free port by default, so that it runs beside the real thing.
const demo = await startDemo(Number(values.port ?? process.env.PORT ?? 0)).catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
  process.on(signal, () => void demo.close().finally(() => process.exit()));

console.log(`\n  Madang demo: real Claude Code, scripted model, no account. Open:\n\n  ${demo.server.link}\n`);
console.log(`  To see it as an office worker, join in a private window:\n\n  ${demo.memberLink}\n`);
console.log('  Ctrl-C ends it and deletes its files.\n');
if (!values['no-open'] && process.stdout.isTTY) await open(demo.server.link).catch(() => {});
