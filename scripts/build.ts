import { cp, glob, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import tailwind from '@tailwindcss/vite';
import { DefaultLogger, bundleWorkflowCode } from '@temporalio/worker';
import react from '@vitejs/plugin-react';
import { type InlineConfig, type Rolldown, build } from 'vite';
import { toJSONSchema } from 'zod';
import manifest from '../package.json' with { type: 'json' };
import drawManifest from '../src/draw/app.json' with { type: 'json' };
import { CALLS, TOOLS } from '../src/draw/calls.ts';
import { FONT_FILES, FONT_LICENSES } from '../src/server/content/formats/pdf/font-files.ts';

const root = join(import.meta.dirname, '..');
const shared = { configFile: false, logLevel: 'warn', mode: 'production' } satisfies InlineConfig;
const license = { fileName: 'THIRD-PARTY-LICENSES.md' };

const WORKERS = {
  'claude-history': 'src/server/conversations/agents/claude/history/worker.ts',
  'codex-hook': 'src/server/conversations/agents/codex/hook/worker.ts',
  transcripts: 'src/server/conversations/agents/history-worker/worker.ts',
  'usage-reader': 'src/server/conversations/agents/usage/worker.ts',
  search: 'src/server/conversations/search/worker.ts',
  sandbox: 'src/server/conversations/sandbox/worker.ts',
  formats: 'src/server/content/formats/worker.ts',
  mining: 'src/server/automation/mining/worker.ts',
  // No worker, but built with them, since beside the command line it would load the whole server.
  'mine-command': 'src/cli/mine.ts',
  'login-path': 'src/server/platform/login-path/worker.ts',
  'file-finder': 'src/server/workbench/files/worker.ts',
};

/** So that a thread, or a screen, loads only what it uses of a feature's index. A file that nobody uses does not run. */
const treeshake = {
  moduleSideEffects: (id: string) => id.endsWith('.css') || !id.startsWith(join(root, 'src').replaceAll('\\', '/')),
};

type Group = Rolldown.CodeSplittingGroup;

/** One bundle starts several times faster than the thousands of files that it is made from. */
function buildForNode(input: Record<string, string>, licenses: string, groups: Group[] = []) {
  return build({
    ...shared,
    root,
    // Each of these finds a native program or module beside itself.
    ssr: {
      noExternal: true,
      external: [
        '@anthropic-ai/claude-agent-sdk',
        '@anthropic-ai/sandbox-runtime',
        '@lydell/node-pty',
        '@vscode/ripgrep',
        ...Object.keys(manifest.peerDependencies),
      ],
    },
    build: {
      ssr: true,
      target: 'node24',
      outDir: 'dist/server',
      emptyOutDir: false,
      license: { fileName: licenses },
      rolldownOptions: {
        treeshake,
        // V8 keeps the source in memory, at two bytes a letter unless it is ASCII. Names stay, for stack traces.
        output: { minify: { mangle: false, compress: false, codegen: { asciiOnly: true } }, codeSplitting: { groups } },
        input,
      },
    },
  });
}

/** Apart from the workers, whose shared code would split what a start loads into ninety files. */
async function buildServer() {
  await rm(join(root, 'dist/server'), { recursive: true, force: true });
  await buildForNode(WORKERS, 'THIRD-PARTY-LICENSES-workers.md');
  await buildForNode({ main: 'src/cli/main.ts' }, license.fileName, [
    { name: 'command', tags: ['$initial'], priority: 1 },
    { name: 'server', test: /src[/\\]cli[/\\]serve\.ts$/ },
  ]);
  await cp(join(root, 'node_modules/@rhwp/core/rhwp_bg.wasm'), join(root, 'dist/server/rhwp.wasm'));
  await cp(join(root, 'node_modules/@ironcalc/wasm/wasm_bg.wasm'), join(root, 'dist/server/ironcalc.wasm'));
  await copyFonts();
}

/** The fonts that PDFs are written with, and their licences. */
async function copyFonts() {
  const copy = (from: string, name: string) =>
    cp(join(root, 'node_modules', from), join(root, 'dist/server/fonts', name));
  for (const file of Object.values(FONT_FILES).flat()) await copy(file, basename(file));
  for (const [name, file] of Object.entries(FONT_LICENSES)) await copy(file, `LICENSE-${name}.txt`);
  // The font reader looks for this table beside its own code.
  await cp(join(root, 'node_modules/unicode-properties/data.trie'), join(root, 'dist/server/assets/data.trie'));
}

/** One file for any Node since 20. Its first line tells an installer whether it is newer than its own. */
function buildHook() {
  const postBanner = `// Madang ${manifest.version}: the hook of live mode. "madang live off" removes it.`;
  const rolldownOptions = { output: { entryFileNames: 'madang-hook.mjs', postBanner } };
  return build({
    ...shared,
    root,
    build: { ssr: 'src/hook/main.ts', target: 'node20', outDir: 'dist/hook', rolldownOptions },
  });
}

/** The drawing app: one page that holds all it needs, and its MCP server. */
async function buildDrawApp() {
  const [from, outDir] = [join(root, 'src/draw'), join(root, 'dist/apps/draw')];
  const rolldownOptions = { input: join(from, 'page/main.tsx'), output: { format: 'iife' as const } };
  const built = await build({ ...shared, root, plugins: [react()], build: { write: false, rolldownOptions } });
  const script = 'output' in built ? built.output[0].code.replaceAll('</script', '<\\/script') : '';
  await build({
    ...shared,
    root,
    ssr: { noExternal: true },
    build: { ssr: join(from, 'server/server.ts'), target: 'node24', outDir, license },
  });
  const page = await readFile(join(from, 'page/index.html'), 'utf8');
  await writeFile(
    join(outDir, 'index.html'),
    page.replace('</body>', () => `<script>${script}</script></body>`),
  );
  const tools = Object.entries(TOOLS).map(([name, tool]) => ({
    name,
    ...tool,
    inputSchema: toJSONSchema(CALLS[name as keyof typeof CALLS], { io: 'input', target: 'draft-7' }),
  }));
  await writeFile(join(outDir, 'app.json'), JSON.stringify({ ...drawManifest, tools }));
}

/** What runs in Temporal's sandbox. Its packages must be of the version that bundled it. */
async function buildTemporalWorkflows() {
  const workflowsPath = join(root, 'src/server/automation/workers/workflows.ts');
  const { code } = await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger('ERROR') });
  await mkdir(join(root, 'dist/temporal'), { recursive: true });
  await writeFile(join(root, 'dist/temporal/workflows.js'), code);
}

/** The first screen and the chat that it loads ahead: two files compress better than fifty, and have fewer headers. */
const EVERY_VISIT: Group[] = [
  // Not recursively, which would take in all that the indexes export.
  { name: 'first', tags: ['$initial'], priority: 1, includeDependenciesRecursively: false },
  { name: 'chat', test: /src[/\\]web[/\\]conversations[/\\]sessions[/\\]chat\.tsx$/ },
];

async function buildWeb() {
  const outDir = join(root, 'dist/web');
  await build({
    ...shared,
    root: join(root, 'src/web'),
    base: './',
    plugins: [react(), tailwind()],
    worker: { format: 'es' },
    build: {
      outDir,
      emptyOutDir: true,
      license,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: Infinity,
      reportCompressedSize: false,
      rolldownOptions: { treeshake, output: { codeSplitting: { groups: EVERY_VISIT } } },
    },
  });
  await Promise.all([copyPdfAssets(outDir), buildServiceWorker(outDir)]);
  const files = await Array.fromAsync(glob(join(outDir, 'assets/*.{js,css}')));
  await Promise.all(files.map(compress));
}

/** It keeps one name, at the root, since its address is its identity and sets its scope. */
function buildServiceWorker(outDir: string) {
  const rolldownOptions = { input: 'src/service-worker/service-worker.ts', output: { entryFileNames: '[name].js' } };
  return build({ ...shared, root, build: { outDir, emptyOutDir: false, rolldownOptions } });
}

/** PDF.js fetches these by name: the character maps of CJK fonts, and the decoders of scanned pages. */
async function copyPdfAssets(outDir: string) {
  const from = join(root, 'node_modules/pdfjs-dist');
  const { version } = JSON.parse(await readFile(join(from, 'package.json'), 'utf8'));
  const filter = (path: string) => !/\.wasm$|quickjs|qcms/i.test(basename(path));
  for (const folder of ['cmaps', 'wasm'])
    await cp(join(from, folder), join(outDir, `assets/pdfjs-${version}`, folder), { recursive: true, filter });
}

/** Browsers ask for Brotli only over HTTPS and on loopback, so gzip is there for a LAN. */
async function compress(file: string) {
  const bytes = await readFile(file);
  // The best quality is slow, and worth it only for small files and for what every visit loads.
  const isWorthIt = bytes.length < 40_000 || /^(first|chat)-/.test(basename(file));
  const params = { [constants.BROTLI_PARAM_QUALITY]: isWorthIt ? 11 : 9 };
  await writeFile(`${file}.br`, await promisify(brotliCompress)(bytes, { params }));
  await writeFile(`${file}.gz`, await promisify(gzip)(bytes, { level: 9 }));
}

process.env.NODE_ENV = 'production';
// Temporal's bundler would greet every first start with one.
process.noDeprecation = true;

const PARTS = {
  server: buildServer,
  hook: buildHook,
  draw: buildDrawApp,
  temporal: buildTemporalWorkflows,
  web: buildWeb,
};
// What is built here may differ from what the last whole build was made of.
await rm(join(root, 'dist/.built'), { force: true });
const named = process.argv.slice(2);
const chosen = Object.entries(PARTS).filter(([name]) => named.length === 0 || named.includes(name));
await Promise.all(chosen.map(([, buildPart]) => buildPart()));
