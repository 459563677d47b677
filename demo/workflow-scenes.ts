import { type Script, bash, use } from './script.ts';
import type { Heard, Vendor } from './scripted-model.ts';

const SCRIPTED = 'This is the demo: the agent and its tools are real, but its model plays one scene for any goal.';

const PLAN = `\`\`\`yaml
name: plan
tasks:
  - id: code
    type: implement
    promptTemplate: Add a function that picks the tea of the month.
  - id: guide
    type: docs
    promptTemplate: Describe the tea of the month in docs/guide.md.
\`\`\``;

const REPLIES: Record<string, string> = {
  research: 'Teas are listed in `src/teas.js` and priced in `src/cart.js`. Nothing features a tea yet.',
  design: 'Add `featured(month)` in `src/featured.js`. It takes the teas in turn, so it needs no stored state.',
  review: 'The change is small, and does what it says.',
  plan: PLAN,
};

/** Each agent writes it at another length, so that a race has a winner. */
const FEATURED: Record<Vendor, string> = {
  builtin: 'export const featured = (teas, month) =>\n  teas.at(month % teas.length);\n',
  claude: 'export function featured(teas, month) {\n  return teas[month % teas.length];\n}\n',
  codex: 'export const featured = (teas, month) => teas[month % teas.length];\n',
  gemini: 'export function featured(teas, month) {\n  const turn = month % teas.length;\n  return teas[turn];\n}\n',
};
const CODERS = new Set(['implement', 'engineering', 'mend', 'code', 'tea-shop', 'tea-notes', ...Object.keys(FEATURED)]);

function shell(vendor: Vendor, command: string) {
  if (vendor === 'claude') return bash(command);
  if (vendor === 'builtin') return use('run_command', { command });
  return vendor === 'codex' ? use('exec_command', { cmd: command }) : use('run_shell_command', { command });
}

function save(vendor: Vendor, path: string, content: string) {
  const patch = `*** Begin Patch\n*** Add File: ${path}\n${content.replace(/.*\n/g, '+$&')}*** End Patch`;
  if (vendor === 'codex') return shell(vendor, `apply_patch <<'END'\n${patch}\nEND`);
  if (vendor === 'builtin') return use('write_file', { path, content });
  return use(vendor === 'claude' ? 'Write' : 'write_file', { file_path: path, content });
}

/** What any agent does in a task or a workflow's step, which it knows by its folder's name. Undefined elsewhere. */
export function workflowScene(heard: Heard[], vendor: Vendor, prompt: string): Script | undefined {
  const all = JSON.stringify(heard);
  const step = all.includes('/workspaces/demo_tea-shop_')
    ? 'implement'
    : /\/worktrees\/[\da-f]{8}\/([\w-]+)/.exec(all)?.[1];
  if (!step) return undefined;
  const verdict = /"Verdict: " and then one of (\w+)/.exec(prompt)?.[1];
  const say = (text: string) => ({ text: [text, SCRIPTED, verdict ? `Verdict: ${verdict}` : []].flat().join('\n\n') });

  const reply = REPLIES[step];
  if (reply) return [shell(vendor, 'git ls-files'), say(reply)];
  if (CODERS.has(step))
    return [save(vendor, 'src/featured.js', FEATURED[vendor]), say('`featured` picks the tea of the month.')];
  const path = `docs/${step}.md`;
  return [save(vendor, path, `# ${step}\n\nThe shop features one tea each month.\n`), say(`See \`${path}\`.`)];
}
